#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace cachestorm {

/// Text for a person, kept as an id and arguments until it is shown, so that it reads in either
/// language. The id is the English sentence, with %1..%9 for the arguments.
class Message {
public:
    Message() = default;

    /// Takes a literal only: Qt Linguist collects the sentences by this name.
    static Message tr(const char* english);
    /// Users' text and formatted numbers: never translated, never searched for %1.
    static Message verbatim(std::string text);

    [[nodiscard]] Message arg(Message argument) const;
    [[nodiscard]] Message arg(std::string text) const;

    /// The sentence in the current language.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string english() const;
    [[nodiscard]] bool empty() const { return m_source.empty(); }

    bool operator==(const Message&) const = default;

    // The English id. Files store it, so that they open in either language.
    [[nodiscard]] const std::string& source() const { return m_source; }
    [[nodiscard]] bool translatable() const { return m_translatable; }
    [[nodiscard]] const std::vector<Message>& arguments() const { return m_arguments; }
    static Message restored(std::string source, bool translatable);

    /// Maps an id to the current language. Set once, before any thread starts.
    using Translator = std::function<std::string(const std::string& english)>;
    static void setTranslator(Translator translator);

private:
    [[nodiscard]] std::string render(const Translator& translator) const;

    std::string m_source;
    std::vector<Message> m_arguments;
    bool m_translatable = false;
};

/// A failure that the user can act on. The message gives the cause and the next step.
class Error : public std::runtime_error {
public:
    enum class Kind { BadInput, Server };

    Error(Kind kind, Message message)
        : std::runtime_error(message.english()), m_kind(kind), m_message(std::move(message)) {}

    [[nodiscard]] Kind kind() const { return m_kind; }
    [[nodiscard]] const Message& message() const { return m_message; }

private:
    Kind m_kind;
    Message m_message;
};

inline Error badInput(Message message) {
    return {Error::Kind::BadInput, std::move(message)};
}

inline Error serverError(Message message) {
    return {Error::Kind::Server, std::move(message)};
}

/// Runs `action`, and returns what it threw, if anything. Any other exception becomes an Error too.
std::optional<Error> failureOf(const std::function<void()>& action);

} // namespace cachestorm
