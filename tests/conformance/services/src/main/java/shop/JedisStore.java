package shop;

import java.util.List;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.params.SetParams;

final class JedisStore extends StringLockStore {
    private final JedisPooled redis;

    JedisStore(int port) {
        var pool = new ConnectionPoolConfig();
        pool.setMaxTotal(200);
        redis = new JedisPooled(pool, "127.0.0.1", port, Shop.REDIS_TIMEOUT);
    }

    @Override
    public String get(String key) {
        return redis.get(key);
    }

    @Override
    public void fill(String key, String value) {
        redis.set(key, value, SetParams.setParams().ex(300));
    }

    @Override
    public void delete(String key) {
        redis.del(key);
    }

    @Override
    boolean setIfAbsent(String key, String value, long millis) {
        return redis.set(key, value, SetParams.setParams().nx().px(millis)) != null;
    }

    @Override
    boolean setnx(String key, String value) {
        return redis.setnx(key, value) == 1;
    }

    @Override
    void pexpire(String key, long millis) {
        redis.pexpire(key, millis);
    }

    @Override
    long eval(String script, String key, String... arguments) {
        return (Long)redis.eval(script, List.of(key), List.of(arguments));
    }
}
