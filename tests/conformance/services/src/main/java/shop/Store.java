package shop;

/** What the shop needs of a Redis client. */
interface Store {
    String get(String key);

    void fill(String key, String value);

    void delete(String key);

    /** Waits for the lock, and returns how to release it. */
    Runnable lock(String name) throws InterruptedException;
}
