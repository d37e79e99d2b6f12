package cachestorm;

import static io.lettuce.core.ClientOptions.DisconnectedBehavior.REJECT_COMMANDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cachestorm.Listings.Listing;
import com.google.gson.JsonParser;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.resource.ClientResources;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.scheduling.annotation.Scheduled;

/** One node of a service: a listing behind Tomcat, with clients of its own. */
final class ServedNode {
    /** What CacheStorm fills in for each node, in the order that the constructor reads. */
    static final String PORTS = "{port} {redis_port} {database_port}";

    private static final ClientResources LETTUCE_THREADS = ClientResources.create();
    private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");

    static {
        TOMCAT_LOG.setLevel(Level.SEVERE);
        Registry.disableRegistry();
    }

    private final Tomcat tomcat = new Tomcat();
    private final LettuceConnectionFactory lettuce;
    private final Wiring wiring;

    /** The arguments are the listing's class, the file of its settings, and the ports. */
    public static void main(String[] arguments) throws Exception {
        var listing = new Listing("", Class.forName(arguments[0]).asSubclass(Wiring.class));
        Path file = Path.of(arguments[1]);
        var settings =
            new Settings(JsonParser.parseString(Files.readString(file)).getAsJsonObject());
        new ServedNode(listing, settings, arguments[2], file.getParent())
            .tomcat.getServer()
            .await();
    }

    ServedNode(Listing listing, Settings settings, String ports, Path folder) throws Exception {
        List<Integer> port = Arrays.stream(ports.split(" ")).map(Integer::valueOf).toList();
        lettuce = new LettuceConnectionFactory(
            new RedisStandaloneConfiguration("127.0.0.1", port.get(1)),
            LettuceClientConfiguration.builder()
                .clientResources(LETTUCE_THREADS)
                .commandTimeout(settings.time("app.redis_timeout"))
                .clientOptions(
                    ClientOptions.builder().disconnectedBehavior(REJECT_COMMANDS).build())
                .build());
        lettuce.afterPropertiesSet();
        wiring = listing.newNode(new Wiring.Servers(lettuce, List.of()),
                                 new SqlRepository(port.get(2), settings));
        if (settings.is("lock.kind", "redisson")) {
            wiring.redisson = Clients.connect(port.get(1), null, wiring::configure);
        }

        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(port.get(0));
        var connector = tomcat.getConnector();
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("acceptCount", "1000");
        connector.setProperty("maxThreads", settings.text("app.threads"));
        Tomcat
            .addServlet(tomcat.addContext("", null), "listing",
                        new ListingServlet(wiring, settings))
            .addMapping("/*");
        tomcat.start();
    }

    /** Does what Spring does for @Scheduled. The listings ask for it on one node only. */
    void startTimers() {
        for (Method method : wiring.getClass().getDeclaredMethods()) {
            if (method.isAnnotationPresent(Scheduled.class)) {
                long period = method.getAnnotation(Scheduled.class).fixedRate();
                Callable<Object> task = () -> method.invoke(wiring);
                wiring.timer.scheduleAtFixedRate(
                    () -> wiring.pool.submit(task), period, period, MILLISECONDS);
            }
        }
    }

    void stop() throws LifecycleException {
        wiring.stop();
        lettuce.destroy();
        if (wiring.redisson != null) {
            wiring.redisson.shutdown(0, 0, MILLISECONDS);
        }
        tomcat.stop();
        tomcat.destroy();
    }
}
