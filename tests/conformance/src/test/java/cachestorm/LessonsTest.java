package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cachestorm.Listings.Listing;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tomlj.Toml;
import org.tomlj.TomlTable;

/** A lesson's question, answered by the engine and by real Redisson on Tomcat's threads. */
@Timeout(120)
class LessonsTest {
    private static final Pattern CONDITION =
        Pattern.compile("(\\d)\\.(\\w+) ([<>]?=?) (\\d+)(?:\\.\\.(\\d+))?");

    @ParameterizedTest
    @ValueSource(strings = {"13-stuck-holder", "17-who-unlocks"})
    void bothGiveTheSameAnswer(String name, @TempDir Path folder) throws Exception {
        Path scenario = Path.of(System.getProperty("lessons.folder"), name, "scenario.toml");
        List<Map<String, Long>> java = metricsInJava(scenario, folder);
        System.out.println(name + " in Java: " + java);
        List<JsonObject> engine = CacheStorm.variantsOf("run", scenario);

        TomlTable lesson = Toml.parse(scenario.resolveSibling("lesson.toml"));
        List<String> answers = choicesThatHold(
            lesson,
            (variant,
             metric) -> engine.get(variant).getAsJsonObject("metrics").get(metric).getAsLong());
        assertEquals(1, answers.size(), answers::toString);
        assertEquals(answers,
                     choicesThatHold(lesson, (variant, metric) -> java.get(variant).get(metric)));
        for (int variant = 0; variant < engine.size(); variant++) {
            boolean deadlock =
                engine.get(variant)
                    .getAsJsonArray("findings")
                    .asList()
                    .stream()
                    .anyMatch(
                        finding
                        -> finding.getAsJsonObject().get("kind").getAsString().equals("deadlock"));
            assertEquals(deadlock ? 1 : 0, java.get(variant).get("locks_left"),
                         "Locks left by variant " + (variant + 1));
        }
    }

    private static List<Map<String, Long>> metricsInJava(Path scenario, Path folder)
        throws Exception {
        List<JsonObject> variants = CacheStorm.variantsOf("java", scenario);
        List<Listing> listings = Listings.compile(
            variants.stream().map(variant -> variant.get("java").getAsString()).toList(), folder);
        List<Map<String, Long>> metrics = new ArrayList<>();
        for (int i = 0; i < variants.size(); i++) {
            List<TomlTable> events = Scenarios.eventsOf(scenario, i);
            var settings = new Settings(variants.get(i).getAsJsonObject("settings"));
            metrics.add(LessonStorm.run(listings.get(i), settings, events, folder));
        }
        return metrics;
    }

    private static List<String> choicesThatHold(TomlTable lesson,
                                                BiFunction<Integer, String, Long> metric) {
        return Scenarios.tablesIn(lesson.getArray("predict.choice"))
            .stream()
            .filter(choice
                    -> choice.getArray("when").toList().stream().allMatch(
                        when -> holds((String)when, metric)))
            .map(choice -> choice.getString("en"))
            .toList();
    }

    private static boolean holds(String condition, BiFunction<Integer, String, Long> metric) {
        Matcher parts = CONDITION.matcher(condition);
        assertTrue(parts.matches(), condition);
        long value = metric.apply(Integer.parseInt(parts.group(1)) - 1, parts.group(2));
        long bound = Long.parseLong(parts.group(4));
        if (parts.group(5) != null) {
            return value >= bound && value <= Long.parseLong(parts.group(5));
        }
        return parts.group(3).contains(value < bound ? "<" : value > bound ? ">" : "=");
    }
}
