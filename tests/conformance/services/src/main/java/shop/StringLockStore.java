package shop;

import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The hand-written lock, with a watchdog, on whichever client. */
abstract class StringLockStore implements Store {
    private static final String IF_OWNER =
        "if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end ";
    private static final String RENEW = IF_OWNER + ("return redis.call('pexpire', KEYS[1], "
                                                    + "ARGV[2])");
    private static final String RELEASE = IF_OWNER + "return redis.call('del', KEYS[1])";

    private final ScheduledExecutorService watchdog = Executors.newScheduledThreadPool(1);

    abstract boolean setIfAbsent(String key, String value, long millis);

    abstract boolean setnx(String key, String value);

    abstract void pexpire(String key, long millis);

    abstract long eval(String script, String key, String... arguments);

    @Override
    public Runnable lock(String name) throws InterruptedException {
        String token = UUID.randomUUID().toString();
        while (
            !(Shop.has("two_step") ? setnx(name, token) : setIfAbsent(name, token, Shop.LEASE))) {
            Thread.sleep(50);
        }
        if (Shop.has("two_step")) {
            pexpire(name, Shop.LEASE);
        }
        long period = Shop.has("short_lease") ? Integer.MAX_VALUE : Shop.LEASE / 3;
        Runnable renew = () -> {
            if (eval(RENEW, name, token, Long.toString(Shop.LEASE)) == 1) {
                Shop.count("renewal");
            }
        };
        var renewals = watchdog.scheduleAtFixedRate(renew, period, period, TimeUnit.MILLISECONDS);
        return () -> {
            renewals.cancel(false);
            if (Shop.has("plain_del")) {
                delete(name);
            } else {
                eval(RELEASE, name, token);
            }
        };
    }
}
