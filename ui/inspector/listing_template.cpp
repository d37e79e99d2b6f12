#include "ui/inspector/listing_template.h"

#include "core/node/known_script.h"
#include "core/scenario/setting_table.h"
#include "ui/text/files.h"

#include <QRegularExpression>

#include <algorithm>
#include <cassert>
#include <limits>

namespace cachestorm {
namespace {

QString javaSpread(const Spread& spread) {
    if (spread.shape == Spread::Shape::Fixed) {
        return javaMillis(spread.low);
    }
    return QString(spread.shape == Spread::Shape::Uniform ? "random(%1, %2)" : "logNormal(%1, %2)")
        .arg(javaMillis(spread.low), javaMillis(spread.high));
}

QString javaValue(const Value& value) {
    if (const auto* duration = std::get_if<Duration>(&value)) {
        return javaMillis(*duration);
    }
    if (const auto* spread = std::get_if<Spread>(&value)) {
        return javaSpread(*spread);
    }
    return QString::fromStdString(formatValue(value));
}

QString javaDuration(Duration duration) {
    using std::chrono::seconds;
    return duration % seconds(1) == Duration::zero()
               ? QString("ofSeconds(%1)").arg(duration / seconds(1))
               : QString("ofMillis(%1)").arg(javaMillis(duration));
}

class ListingExpander {
public:
    ListingExpander(const Settings& settings, QHash<QString, QString> names)
        : m_settings(settings), m_names(std::move(names)) {}

    void use(const QString& name) {
        const QString text = QString::fromUtf8(readWholeFile(":/listings/" + name + ".java.in"));
        for (const QString& line : text.trimmed().split('\n')) {
            take(line.trimmed());
        }
    }

    [[nodiscard]] const std::vector<ListingLine>& lines() const { return m_lines; }

private:
    struct Branch {
        bool open = false;
        bool taken = false;
    };

    void take(const QString& line) {
        const QString word = line.section(' ', 0, 0);
        const QString rest = line.section(' ', 1);
        if (word == "#if" && rest.contains(": ")) {
            if (holds(rest.section(": ", 0, 0))) {
                take(rest.section(": ", 1));
            }
        } else if (word == "#if") {
            m_branches.push_back({.open = holds(rest), .taken = holds(rest)});
        } else if (word == "#elif" || word == "#else") {
            Branch& branch = m_branches.back();
            branch.open = !branch.taken && (word == "#else" || holds(rest));
            branch.taken = branch.taken || branch.open;
        } else if (word == "#end") {
            m_branches.pop_back();
        } else if (word == "##" || !std::ranges::all_of(m_branches, &Branch::open)) {
            return;
        } else if (word == "#let") {
            m_names[rest.section(' ', 0, 0)] = substitute(rest.section(' ', 1));
        } else if (word == "#use") {
            use(substitute(rest));
        } else if (word == "#script") {
            declareScript(rest.section(' ', 0, 0), rest.section(' ', 1, 1), rest.section(' ', 2));
        } else {
            add(substitute(line));
        }
    }

    void declareScript(const QString& name, const QString& title, const QString& type) {
        const auto usesIt = [&name](const ListingLine& line) { return line.code.contains(name); };
        if (std::ranges::none_of(m_lines, usesIt)) {
            return;
        }
        const QString lua = luaTitled(title.toStdString());
        assert(!lua.isEmpty() && !lua.contains('\\'));
        add({});
        m_lines.push_back(
            {.code = QString(R"(static final RedisScript<%1> %2 = RedisScript.of(""")")
                         .arg(type == "List" ? QString("?") : type, name)});
        for (const QString& line : lua.split('\n')) {
            m_lines.push_back({.code = "    " + line, .lua = true});
        }
        m_lines.push_back({.code = QString(R"(    """, %1.class);)").arg(type)});
    }

    [[nodiscard]] Value valueOf(const QString& setting) const {
        return settingNamed(setting.toStdString()).get(m_settings);
    }

    [[nodiscard]] bool holds(const QString& condition) const {
        return std::ranges::any_of(condition.split(" || "), [this](const QString& terms) {
            return std::ranges::all_of(terms.split(' '), [this](const QString& term) {
                return term.startsWith('!') ? !termHolds(term.mid(1)) : termHolds(term);
            });
        });
    }

    [[nodiscard]] bool termHolds(const QString& term) const {
        if (term.contains('=')) {
            const QString value = javaValue(valueOf(term.section('=', 0, 0)));
            return term.section('=', 1).split('|').contains(value);
        }
        if (!term.contains('.')) {
            return m_names.contains(term);
        }
        const QString value = javaValue(valueOf(term));
        return value != "false" && value != "0";
    }

    [[nodiscard]] QString substitute(QString text) const {
        static const QRegularExpression hole(R"(\$\{([\w.]+?)(\.duration)?\})");
        for (auto match = hole.match(text); match.hasMatch(); match = hole.match(text)) {
            const QString name = match.captured(1);
            text.replace(match.captured(), !name.contains('.') ? m_names.value(name)
                                           : match.hasCaptured(2)
                                               ? javaDuration(std::get<Duration>(valueOf(name)))
                                               : javaValue(valueOf(name)));
        }
        return text;
    }

    void add(const QString& line) {
        const QString code = line.section("//@", 0, 0).trimmed();
        if (code.isEmpty()) {
            if (!m_lines.empty() && !m_lines.back().code.isEmpty()) {
                m_lines.emplace_back();
            }
            return;
        }
        const QString bare = code.section("//", 0, 0).trimmed();
        m_depth -= bare.startsWith('}') ? 1 : 0;
        const int indent = (2 * m_depth) + (m_continued ? 4 : 0);
        m_depth += bare.endsWith('{') ? 1 : 0;
        m_continued =
            !bare.isEmpty() && !bare.startsWith('@') && !QString(";{}").contains(bare.back());
        m_lines.push_back({.code = QString(indent, ' ') + code,
                           .tags = line.section("//@", 1).split(' ', Qt::SkipEmptyParts)});
    }

    const Settings& m_settings;
    QHash<QString, QString> m_names;
    std::vector<Branch> m_branches;
    std::vector<ListingLine> m_lines;
    int m_depth = 0;
    bool m_continued = false;
};

} // namespace

QString luaTitled(std::string_view title) {
    const std::vector<const Script*>& scripts = KnownScript::all();
    const auto found = std::ranges::find(scripts, title, &Script::name);
    return found == scripts.end() ? QString() : QString::fromStdString((*found)->source).trimmed();
}

QString javaMillis(Duration duration) {
    const auto millis = std::chrono::ceil<std::chrono::milliseconds>(duration).count();
    return QString::number(millis) + (millis > std::numeric_limits<std::int32_t>::max() ? "L" : "");
}

std::vector<ListingLine> expandListing(const QString& name, const Settings& settings,
                                       QHash<QString, QString> names) {
    ListingExpander expander(settings, std::move(names));
    expander.use(name);
    return expander.lines();
}

} // namespace cachestorm
