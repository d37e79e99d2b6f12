package cachestorm;

/** A row, and what the listings cache beside it. */
final class Product {
    /** The null marker. */
    static final Product EMPTY = new Product(0, 0);

    final long id;
    final long version;
    long expireAt;
    long loadMillis;

    Product(long id, long version) {
        this.id = id;
        this.version = version;
    }

    boolean isEmpty() { return id == 0; }

    Product plusOne() { return new Product(id, version + 1); }
}
