#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace cachestorm {

class EntryList;
class SettingRow;
class VariantChooser;

/// The table of settings as a form: those that matter to the scenario, or all with their help.
class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SettingsPanel(Session& session);

    /// Lists every setting, with the cursor in the search field.
    void search(const QString& text);
    /// Applies a value that was typed but not yet entered.
    void confirmTyping();

Q_SIGNALS:
    /// The user is done with the keyboard.
    void left();

protected:
    bool event(QEvent* event) override;

private:
    struct Group {
        QLabel* title = nullptr;
        std::vector<SettingRow*> rows;
    };

    QWidget* makeForm();
    void setListingAll(bool all);
    void refresh();
    void dropTyping();
    [[nodiscard]] bool isFeatured(const SettingRow& row) const;

    Session& m_session;
    VariantChooser* m_variants;
    QLineEdit* m_search;
    QScrollArea* m_scroll;
    QLabel* m_nothingFound;
    QPushButton* m_toggle;
    EntryList* m_entries;
    std::vector<Group> m_groups;
    bool m_listingAll = false;
};

} // namespace cachestorm
