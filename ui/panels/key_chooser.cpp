#include "ui/panels/key_chooser.h"

#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// Each variant's worst key, then each one's second worst, and so on.
std::vector<KeyId> keysWorthFollowing(const Run& run) {
    constexpr std::size_t mostPerVariant = 20;
    std::multimap<std::size_t, KeyId> byRank;
    for (const Analysis& variant : run.variants()) {
        std::size_t rank = 0;
        for (const KeyId key : variant.troubledKeys(mostPerVariant)) {
            byRank.emplace(rank++, key);
        }
    }
    std::vector<KeyId> keys;
    for (const auto& [rank, key] : byRank) {
        if (std::ranges::count(keys, key) == 0) {
            keys.push_back(key);
        }
    }
    return keys;
}

bool asksForManyKeys(const Analysis& variant) {
    const Settings::Traffic& traffic = variant.variant().settings.traffic;
    return traffic.keys > 1 || traffic.absent > 0 || variant.troubledKeys(2).size() > 1;
}

} // namespace

KeyChooser::KeyChooser(Session& session) : m_session(session) {
    setAccessibleName(tr("The key that the lock tracks follow"));
    setToolTip(accessibleName());
    setFocusPolicy(Qt::TabFocus);
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::activated, this, [this](int index) {
        m_session.view().setKey(index > 0 ? std::optional(KeyId{itemData(index).toULongLong()})
                                          : std::nullopt);
    });
    connect(&session, &Session::runChanged, this, &KeyChooser::refresh);
    connect(&session.view(), &ViewState::keyChanged, this, &KeyChooser::refresh);
    // Shown before it has a parent, it would be a window of its own.
    hide();
    QMetaObject::invokeMethod(this, &KeyChooser::refresh, Qt::QueuedConnection);
}

void KeyChooser::showPopup() {
    refresh();
    QComboBox::showPopup();
}

void KeyChooser::refresh() {
    const std::shared_ptr<const Run> run = m_session.run();
    setVisible(run && std::ranges::any_of(run->variants(), asksForManyKeys));
    if (isHidden()) {
        return;
    }
    std::vector<KeyId> keys = keysWorthFollowing(*run);
    const std::optional<KeyId> followed = m_session.view().key();
    if (followed && std::ranges::count(keys, *followed) == 0) {
        keys.push_back(*followed);
    }
    clear();
    addItem(tr("Most troubled key"));
    for (const KeyId key : keys) {
        addItem(key == KeyId::Global ? tr("The global lock")
                                     : tr("Key %1").arg(Caption::name(
                                           run->variants().front().history().nameOf(key))),
                static_cast<qulonglong>(raw(key)));
        if (key == followed) {
            setCurrentIndex(count() - 1);
        }
    }
}

} // namespace cachestorm
