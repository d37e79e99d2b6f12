package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;

/** CacheStorm's own lock in a process of its own; peer/main.cpp lists the commands. */
final class Peer {
    private final Process process;
    private final PrintWriter commands;
    private final BufferedReader replies;

    Peer(PrivateRedis redis, Duration lease) throws IOException {
        var builder =
            new ProcessBuilder(System.getProperty("peer.program"), String.valueOf(redis.port),
                               String.valueOf(lease.toMillis()));
        builder.environment().put("REDISCLI_AUTH", redis.password);
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        commands = new PrintWriter(process.outputWriter(), true);
        replies = process.inputReader();
        assertEquals("ready", reply());
    }

    void send(String command) { commands.println(command); }

    String reply() throws IOException { return replies.readLine(); }

    String ask(String command) throws IOException {
        send(command);
        return reply();
    }

    void stop() throws InterruptedException { process.destroyForcibly().waitFor(); }
}
