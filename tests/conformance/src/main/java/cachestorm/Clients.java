package cachestorm;

import java.time.Duration;
import java.util.function.Consumer;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

final class Clients {
    static final Duration DEFAULT_LEASE = Duration.ofMillis(new Config().getLockWatchdogTimeout());

    private Clients() {}

    /** One application instance on a loopback Redis, with Redisson's defaults until configured. */
    static RedissonClient connect(int port, String password, Consumer<Config> configure) {
        Config config = new Config();
        config.setCodec(StringCodec.INSTANCE);
        config.setPassword(password);
        config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
        configure.accept(config);
        return Redisson.create(config);
    }
}
