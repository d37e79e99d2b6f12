package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.tomlj.TomlTable;

/** The product's command line. */
final class CacheStorm {
    private CacheStorm() {}

    /** The results of one variant with these settings and events. */
    static JsonObject run(Settings settings, List<TomlTable> events, Path folder, String... options)
        throws Exception {
        String scenario = events.stream()
                              .map(event -> "[[event]]\n" + event.toToml())
                              .collect(Collectors.joining());
        List<String> arguments = new ArrayList<>(settings.asArguments());
        arguments.addAll(List.of(options));
        return variantsOf("run", Files.writeString(folder.resolve("scenario.toml"), scenario),
                          arguments)
            .get(0);
    }

    /** What `run` or `java` prints for each variant. */
    static List<JsonObject> variantsOf(String command, Path scenario) throws Exception {
        return variantsOf(command, scenario, List.of());
    }

    static List<JsonObject> variantsOf(String command, Path scenario, List<String> options)
        throws Exception {
        List<String> words = new ArrayList<>(List.of(System.getProperty("cachestorm.program"),
                                                     command, scenario.toString(), "--json"));
        words.addAll(options);
        Process run = new ProcessBuilder(words).start();
        String results = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String messages = new String(run.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, run.waitFor(), messages);
        JsonObject report = JsonParser.parseString(results).getAsJsonObject();
        return report.getAsJsonArray("variants")
            .asList()
            .stream()
            .map(JsonElement::getAsJsonObject)
            .toList();
    }
}
