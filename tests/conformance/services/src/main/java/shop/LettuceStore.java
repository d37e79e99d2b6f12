package shop;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;

final class LettuceStore extends StringLockStore {
    private final RedisCommands<String, String> redis;

    LettuceStore(int port) {
        redis = RedisClient.create(RedisURI.create("127.0.0.1", port)).connect().sync();
        redis.getStatefulConnection().setTimeout(Duration.ofMillis(Shop.REDIS_TIMEOUT));
    }

    @Override
    public String get(String key) {
        return redis.get(key);
    }

    @Override
    public void fill(String key, String value) {
        redis.setex(key, 300, value);
    }

    @Override
    public void delete(String key) {
        redis.del(key);
    }

    @Override
    boolean setIfAbsent(String key, String value, long millis) {
        return redis.set(key, value, SetArgs.Builder.px(millis).nx()) != null;
    }

    @Override
    boolean setnx(String key, String value) {
        return redis.setnx(key, value);
    }

    @Override
    void pexpire(String key, long millis) {
        redis.pexpire(key, millis);
    }

    @Override
    long eval(String script, String key, String... arguments) {
        return redis.<Long>eval(script, ScriptOutputType.INTEGER, new String[] {key}, arguments);
    }
}
