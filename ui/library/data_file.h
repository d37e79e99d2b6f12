#pragma once

#include "core/text/words.h"
#include "ui/library/bilingual.h"

#include <QVariant>

namespace cachestorm {

/// A value in a TOML file of lesson text. Every method throws Error with the file, line and key.
class DataNode {
public:
    static DataNode read(const QString& file);

    /// Refuses any other key, naming the nearest valid one.
    void allowOnly(const std::vector<std::string>& keys) const;
    [[nodiscard]] const DataNode* find(std::string_view key) const;
    [[nodiscard]] const DataNode& at(std::string_view key) const;
    /// The elements of the array under `key`; none if there is no such key.
    [[nodiscard]] const std::vector<DataNode>& list(std::string_view key) const;

    [[nodiscard]] std::string string() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] bool flag() const;
    /// A table of `en` and `zh`, with at least one of them, and perhaps the `others`.
    [[nodiscard]] Bilingual text(std::vector<std::string> others = {}) const;
    /// Empty if there is no such key.
    [[nodiscard]] Bilingual optionalText(std::string_view key) const;

    /// Calls `read`, and blames this value for any Error.
    template <typename Read> auto blame(const Read& read) const {
        return within(Message::verbatim(m_place), read);
    }
    template <typename Parse> auto parsed(const Parse& parse) const {
        return blame([&parse, typed = string()] { return parse(typed); });
    }
    [[noreturn]] void fail(const Message& fault) const;

private:
    enum class Kind { Scalar, Table, Array };
    struct Builder;

    Kind m_kind = Kind::Scalar;
    std::string m_key;
    std::string m_place;
    QVariant m_value;
    std::vector<DataNode> m_children;
};

/// The bytes of a lesson's file, which may be a Qt resource. Throws Error.
std::string readLessonFile(const QString& file);

} // namespace cachestorm
