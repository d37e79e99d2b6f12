package cachestorm;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;

/** The controller in front of a listing. GET /ID reads a row, and POST /ID changes it. */
@SuppressWarnings("serial")
final class ListingServlet extends HttpServlet {
    private final Wiring listing;
    private final Settings settings;

    ListingServlet(Wiring listing, Settings settings) {
        this.listing = listing;
        this.settings = settings;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
        long id = Long.parseLong(request.getRequestURI().substring(1));
        try {
            if (request.getMethod().equals("POST")) {
                listing.write(new Product(id, Wiring.now()));
                return;
            }
            boolean warmsUp = "CacheStorm warm-up".equals(request.getHeader("User-Agent"));
            Product product = warmsUp ? warmUp(id) : listing.request(id);
            if (product == null) {
                response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            } else {
                response.getWriter().write(Wiring.json(product));
            }
        } catch (Wiring.BusyException busy) {
            response.setStatus(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
        } catch (Exception failed) {
            response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
        }
    }

    /**
     * Caches a row as the engine does before a run. The listing cannot be left to do so: some
     * never load a missing key, and a counter caches nothing.
     */
    private Product warmUp(long id) throws Exception {
        Product product = listing.db.findById(id);
        if (product == null) {
            return tryListing(id);
        }
        product.loadMillis = settings.time("database.query_time").toMillis();
        if (!settings.is("cache.start", "expired")) {
            product.expireAt = Wiring.now() + settings.time("cache.ttl").toMillis();
        }
        if (settings.is("strategy", "logical")) {
            listing.cache.set(Wiring.key(id), product);
        } else {
            listing.cache.set(Wiring.key(id), product, settings.time("cache.ttl"));
        }
        return product;
    }

    /** Loads the listing's classes and scripts. */
    private Product tryListing(long absentId) throws Exception {
        if (settings.is("app.nested", "true")) {
            return null; // It may wait for itself.
        }
        Product none = listing.request(absentId);
        Duration lease = settings.time("lock.lease");
        if (settings.is("lock.kind", "redisson") && lease.toSeconds() == 0) {
            // Until this lock's timer has run, Redisson would renew the next one twice as often.
            Thread.sleep(lease.toMillis() / 3);
        }
        return none;
    }
}
