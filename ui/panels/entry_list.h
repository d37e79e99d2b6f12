#pragma once

#include "ui/panels/entry_dialogs.h"

class QVBoxLayout;

namespace cachestorm {

/// The scenario's events and expectations in the form, each to change or remove.
class EntryList : public QWidget {
    Q_OBJECT

public:
    explicit EntryList(Session& session);

    /// Lists the shared entries, and those of one variant or of all.
    void showEntries(std::optional<std::size_t> variant);

private:
    template <typename Dialog, typename Entry>
    void addSection(const QString& title, const QString& adding,
                    std::vector<Entry> Layer::* entries);
    void addRow(const QString& text, const std::function<void()>& change,
                const std::function<void()>& remove);

    Session& m_session;
    std::optional<Scenario> m_shown;
    std::optional<std::size_t> m_variant;
    QWidget* m_rows = nullptr;
};

} // namespace cachestorm
