package cachestorm;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.List;

/** A variant's settings, as `cachestorm java --json` prints them. */
record Settings(JsonObject json) {
    String text(String name) {
        return json.get(name).getAsString();
    }

    boolean is(String name, String value) {
        return text(name).equals(value);
    }

    int number(String name) {
        return json.get(name).getAsInt();
    }

    Duration time(String name) {
        return timeOf(text(name));
    }

    static Duration timeOf(String text) {
        double unit = text.endsWith("ms") ? 1e6 : text.endsWith("s") ? 1e9 : 60e9;
        double number = Double.parseDouble(text.replaceFirst("(ms|s|m)$", ""));
        return Duration.ofNanos(Math.round(number * unit));
    }

    /** The arguments that give another run the same settings. */
    List<String> asArguments() {
        return json.keySet().stream().map(name -> "--set=" + name + "=" + text(name)).toList();
    }
}
