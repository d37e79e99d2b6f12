package cachestorm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** Reads what `cachestorm java` does not print of a scenario. */
final class Scenarios {
    private Scenarios() {}

    /** The shared events, and then the variant's own. */
    static List<TomlTable> eventsOf(Path scenario, int variant) throws IOException {
        TomlTable file = Toml.parse(scenario);
        List<TomlTable> events = new ArrayList<>(tablesIn(file.getArrayOrEmpty("event")));
        events.addAll(
            tablesIn(file.getArray("variant").getTable(variant).getArrayOrEmpty("event")));
        return events;
    }

    static List<TomlTable> tablesIn(TomlArray array) {
        return array.toList().stream().map(TomlTable.class ::cast).toList();
    }
}
