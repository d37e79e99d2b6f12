#include "ui/panels/findings_model.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <algorithm>

namespace cachestorm {
namespace {

auto placeInList(const FindingsModel::Entry& entry) {
    const Finding& finding = entry.finding;
    return std::tuple(entry.storyAt, entry.variant, entry.storyCause, finding.follows.has_value(),
                      finding.at, finding.kind, finding.cause);
}

} // namespace

std::vector<FindingsModel::Entry> FindingsModel::entriesOf(const Run& run) {
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < run.variants().size(); ++i) {
        const QString name = Caption::name(run.variants()[i].variant().name);
        for (const Story& story : storiesOf(run.variants()[i].findings())) {
            for (const Finding& finding : story) {
                QStringList origin{name, Caption::moment(finding.at, 10 * bucketLength)};
                if (finding.repeats > 1) {
                    origin << "×" + Caption::count(finding.repeats);
                }
                entries.push_back(
                    {i, finding, toQString(finding.title), origin.join(" · "),
                     (toQString(finding.explanation) + '\n' + toQString(finding.advice)).trimmed(),
                     story.front().at, story.front().cause});
            }
        }
    }
    std::ranges::stable_sort(entries, {}, placeInList);
    return entries;
}

void FindingsModel::update(const Run* run) {
    std::vector<Entry> wanted = run != nullptr ? entriesOf(*run) : std::vector<Entry>();
    for (std::size_t i = 0; i < wanted.size() || i < m_entries.size();) {
        const int row = static_cast<int>(i);
        const auto here = m_entries.begin() + row;
        if (i == wanted.size() ||
            (here != m_entries.end() && placeInList(*here) < placeInList(wanted[i]))) {
            beginRemoveRows({}, row, row);
            m_entries.erase(here);
            endRemoveRows();
            continue;
        }
        if (here == m_entries.end() || placeInList(*here) != placeInList(wanted[i])) {
            beginInsertRows({}, row, row);
            m_entries.insert(here, std::move(wanted[i]));
            endInsertRows();
        } else if (const Entry old = std::exchange(*here, std::move(wanted[i]));
                   old.heading != here->heading || old.origin != here->origin ||
                   old.explanation != here->explanation) {
            Q_EMIT dataChanged(index(row), index(row));
        }
        ++i;
    }
}

const FindingsModel::Entry& FindingsModel::entry(const QModelIndex& index) const {
    return m_entries.at(static_cast<std::size_t>(index.row()));
}

int FindingsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const {
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) || !index.isValid()) {
        return {};
    }
    const Entry& shown = entry(index);
    const QString text = QStringList{shown.heading, shown.origin, shown.explanation}.join('\n');
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

} // namespace cachestorm
