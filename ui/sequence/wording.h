#pragma once

#include "ui/sequence/actions.h"

namespace cachestorm {

struct ActionWords {
    SequenceTarget target = SequenceTarget::None;
    QString command; ///< In plain words, for an action with no recorded command.
    QString reply;
    QString caption;
    QString remark;
    std::optional<FindingKind> harm;
};

/// `who` is the actor's name, and `other` that of `action.other`.
ActionWords wordsFor(const Action& action, const QString& who, const QString& other);

} // namespace cachestorm
