package shop;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.NettyHook;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.CommandData;
import org.redisson.config.Config;

final class RedissonStore implements Store {
    private final RedissonClient redisson;

    RedissonStore(int port) {
        Config config = new Config().setCodec(StringCodec.INSTANCE).setUseScriptCache(false);
        config.setLockWatchdogTimeout(Shop.LEASE).setNettyHook(new RenewalCounter());
        config.useSingleServer()
            .setAddress("redis://127.0.0.1:" + port)
            .setTimeout(Shop.REDIS_TIMEOUT)
            .setRetryAttempts(0);
        redisson = Redisson.create(config);
    }

    @Override
    public String get(String key) {
        return redisson.<String>getBucket(key).get();
    }

    @Override
    public void fill(String key, String value) {
        redisson.getBucket(key).set(value, Duration.ofSeconds(300));
    }

    @Override
    public void delete(String key) {
        redisson.getBucket(key).delete();
    }

    @Override
    public Runnable lock(String name) {
        RLock lock = redisson.getLock(name);
        // A lease of its own turns the watchdog off.
        lock.lock(Shop.has("short_lease") ? Shop.LEASE : -1, TimeUnit.MILLISECONDS);
        return () -> {
            try {
                lock.unlock();
            } catch (IllegalMonitorStateException lost) {
                System.err.println("The lock " + name + " was lost");
            }
        };
    }

    /**
     * Redisson has no counter of renewals, so its replies are counted. One may list several locks.
     */
    private static final class RenewalCounter implements NettyHook {
        @Override
        public void afterBoostrapInitialization(Bootstrap bootstrap) {}

        @Override
        public void afterChannelInitialization(Channel channel) {
            channel.pipeline().addLast(new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(ChannelHandlerContext context, Object message,
                                  ChannelPromise promise) {
                    if (message instanceof CommandData<?, ?> command) {
                        String text = Arrays.toString(command.getParams());
                        if (text.contains("pexpire") && !text.contains("hincrby")) {
                            command.getPromise().thenAccept(
                                renewed
                                -> ((Collection<?>)renewed).forEach(name -> Shop.count("renewal")));
                        }
                    }
                    context.write(message, promise);
                }
            });
        }
    }
}
