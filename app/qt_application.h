#pragma once

#include <array>
#include <memory>
#include <string>

class QCoreApplication;

namespace cachestorm {

/// Qt's one application object. It has no graphics until a command asks for them.
class QtApplication {
public:
    QtApplication();
    ~QtApplication();
    QtApplication(const QtApplication&) = delete;
    QtApplication& operator=(const QtApplication&) = delete;

    /// "en" or "zh"; empty is the system's language. Throws Error.
    void speak(const std::string& language);

    [[nodiscard]] static bool hasDisplay();
    void drawOnDisplay();
    void drawOffscreen();

private:
    std::string m_name = "cachestorm";
    int m_argumentCount = 1;
    std::array<char*, 2> m_arguments{m_name.data(), nullptr};
    std::unique_ptr<QCoreApplication> m_application;
};

} // namespace cachestorm
