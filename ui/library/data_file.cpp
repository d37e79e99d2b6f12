#include "ui/library/data_file.h"

#include "core/text/units.h"
#include "ui/text/files.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace cachestorm {
namespace {

/// Ten times the longest lesson. It also bounds how deep the TOML library recurses.
constexpr qint64 lessonFileBytes = 50'000;
constexpr int deepestDataNode = 6;

} // namespace

std::string readLessonFile(const QString& file) {
    const QFileInfo input(file);
    if (!input.isFile()) {
        throw badInput(Message::tr("The file %1 is missing.").arg(file.toStdString()));
    }
    if (input.size() > lessonFileBytes) {
        throw badInput(Message::tr("%1 is too large: a lesson's file has at most %2 bytes.")
                           .arg(file.toStdString())
                           .arg(formatCount(lessonFileBytes)));
    }
    return readWholeFile(file).toStdString();
}

struct DataNode::Builder {
    std::string source;

    [[nodiscard]] DataNode build(const toml::node& from, const std::string& path, int depth) const {
        DataNode node;
        node.m_place = path.empty() ? source
                                    : fmt::format("{}:{}: {}", source, from.source().begin.line,
                                                  excerpt(path));
        if (depth > deepestDataNode) {
            node.fail(Message::tr("This is nested too deeply."));
        }
        if (const toml::table* table = from.as_table()) {
            node.m_kind = Kind::Table;
            for (const auto& [name, child] : *table) {
                const std::string key = folded(name.str());
                const std::string inner = path.empty() ? key : fmt::format("{}.{}", path, key);
                node.m_children.push_back(build(child, inner, depth + 1));
                node.m_children.back().m_key = key;
            }
        } else if (const toml::array* array = from.as_array()) {
            node.m_kind = Kind::Array;
            for (const toml::node& child : *array) {
                node.m_children.push_back(build(child, path, depth + 1));
            }
        } else if (const auto* text = from.as_string()) {
            node.m_value = QString::fromStdString(text->get()).trimmed();
        } else if (const auto* truth = from.as_boolean()) {
            node.m_value = truth->get();
        } else if (const auto amount = from.value<double>()) {
            node.m_value = *amount;
        }
        return node;
    }
};

DataNode DataNode::read(const QString& file) {
    const Builder builder{file.toStdString()};
    try {
        return builder.build(toml::parse(readLessonFile(file)), {}, 0);
    } catch (const toml::parse_error& error) {
        throw badInput(Message::tr("%1: This is not valid TOML in UTF-8: %2")
                           .arg(fmt::format("{}:{}", builder.source, error.source().begin.line))
                           .arg(std::string(error.description())));
    }
}

void DataNode::allowOnly(const std::vector<std::string>& keys) const {
    if (m_kind != Kind::Table) {
        fail(Message::tr("This must be a table, with keys from: %1.").arg(joined(keys)));
    }
    for (const DataNode& child : m_children) {
        child.blame([&] {
            return indexOfName(child.m_key, keys, Message::tr("There is no key \"%1\" here."));
        });
    }
}

const DataNode* DataNode::find(std::string_view key) const {
    const auto found = std::ranges::find(m_children, key, &DataNode::m_key);
    return found == m_children.end() ? nullptr : &*found;
}

const DataNode& DataNode::at(std::string_view key) const {
    const DataNode* child = find(key);
    if (child == nullptr) {
        fail(Message::tr("\"%1\" is missing.").arg(std::string(key)));
    }
    return *child;
}

const std::vector<DataNode>& DataNode::list(std::string_view key) const {
    static const std::vector<DataNode> none;
    const DataNode* child = find(key);
    if (child == nullptr) {
        return none;
    }
    if (child->m_kind != Kind::Array) {
        child->fail(Message::tr("This must be a list, in square brackets."));
    }
    return child->m_children;
}

std::string DataNode::string() const {
    if (m_value.typeId() != QMetaType::QString) {
        fail(Message::tr("This must be text, in quotes."));
    }
    return m_value.toString().toStdString();
}

double DataNode::number() const {
    if (m_value.typeId() != QMetaType::Double) {
        fail(Message::tr("This must be a number."));
    }
    return m_value.toDouble();
}

bool DataNode::flag() const {
    if (m_value.typeId() != QMetaType::Bool) {
        fail(Message::tr("This must be true or false."));
    }
    return m_value.toBool();
}

Bilingual DataNode::text(std::vector<std::string> others) const {
    others.insert(others.begin(), {"en", "zh"});
    allowOnly(others);
    const auto written = [this](std::string_view language) {
        const DataNode* child = find(language);
        // A line must not break between a number and its unit.
        static const QRegularExpression gap(R"((?<=\d) (?=m?s\b))");
        return QString::fromStdString(child == nullptr ? "" : child->string())
            .replace(gap, QChar(QChar::Nbsp));
    };
    Bilingual both{written("en"), written("zh")};
    if (both.empty()) {
        fail(Message::tr("This needs text under \"en\" or \"zh\"."));
    }
    return both;
}

Bilingual DataNode::optionalText(std::string_view key) const {
    const DataNode* child = find(key);
    return child == nullptr ? Bilingual() : child->text();
}

void DataNode::fail(const Message& fault) const {
    throw badInput(Message::tr("%1: %2").arg(m_place).arg(fault));
}

} // namespace cachestorm
