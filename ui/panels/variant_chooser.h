#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace cachestorm {

/// Chooses whose settings are edited, and adds, copies, renames and removes variants.
class VariantChooser : public QWidget {
    Q_OBJECT

public:
    explicit VariantChooser(Session& session);

    /// None: all of them.
    [[nodiscard]] std::optional<std::size_t> chosen() const;

Q_SIGNALS:
    void chosenChanged();

private:
    void listVariants();
    void choose(std::optional<std::size_t> variant);
    void add(std::optional<std::size_t> original);
    void rename(std::size_t variant);
    void remove(std::size_t variant);
    void fillMenu(QMenu& menu);

    Session& m_session;
    QComboBox* m_list;
};

} // namespace cachestorm
