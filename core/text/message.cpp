#include "core/text/message.h"

namespace cachestorm {
namespace {

Message::Translator& currentTranslator() {
    static Message::Translator translator;
    return translator;
}

} // namespace

Message Message::tr(const char* english) {
    Message message = verbatim(english);
    message.m_translatable = true;
    return message;
}

Message Message::verbatim(std::string text) {
    Message message;
    message.m_source = std::move(text);
    return message;
}

Message Message::restored(std::string source, bool translatable) {
    Message message = verbatim(std::move(source));
    message.m_translatable = translatable;
    return message;
}

Message Message::arg(Message argument) const {
    Message extended = *this;
    extended.m_arguments.push_back(std::move(argument));
    return extended;
}

Message Message::arg(std::string text) const {
    return arg(verbatim(std::move(text)));
}

std::string Message::text() const {
    return render(currentTranslator());
}

std::string Message::english() const {
    return render({});
}

void Message::setTranslator(Translator translator) {
    currentTranslator() = std::move(translator);
}

std::string Message::render(const Translator& translator) const {
    if (!m_translatable) {
        return m_source;
    }
    const std::string pattern = translator ? translator(m_source) : m_source;
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const auto slot = static_cast<std::size_t>(pattern[i + 1] - '1');
        if (pattern[i] == '%' && slot < m_arguments.size()) {
            text += m_arguments[slot].render(translator);
            ++i;
        } else {
            text += pattern[i];
        }
    }
    return text;
}

std::optional<Error> failureOf(const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    } catch (const std::exception& error) {
        return serverError(Message::tr("Something unexpected went wrong: %1").arg(error.what()));
    }
}

} // namespace cachestorm
