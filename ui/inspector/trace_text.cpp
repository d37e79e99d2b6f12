#include "ui/inspector/trace_text.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <QRegularExpression>
#include <QStringList>

namespace cachestorm {
namespace {

Message stepMessage(Step step) {
    switch (step) {
    case Step::Missed:
        return Message::tr("No fresh value");
    case Step::LockSet:
        return Message::tr("Lock set, no TTL yet");
    case Step::Locked:
        return Message::tr("Got the lock");
    case Step::Counted:
        return Message::tr("Opened a limiter window");
    case Step::Loaded:
        return Message::tr("Loaded the row");
    case Step::Filled:
        return Message::tr("Fill finished");
    case Step::UnlockChecked:
        return Message::tr("Owner checked");
    case Step::Unlocked:
        return Message::tr("Unlock finished");
    case Step::Committed:
        return Message::tr("Committed");
    case Step::AskAgain:
        return Message::tr("The caller asks again");
    case Step::ReadLocal:
        return Message::tr("Read the local copy");
    case Step::Commit:
        return Message::tr("Write the row and commit");
    case Step::RaiseVersion:
        return Message::tr("Raise the guard's version");
    case Step::Invalidate:
        return Message::tr("Invalidate the cache");
    case Step::AwaitBinlog:
        return Message::tr("Wait for the binlog's reader");
    case Step::Broadcast:
        return Message::tr("Tell the nodes");
    case Step::AwaitThread:
        return Message::tr("Wait for a thread");
    case Step::CheckBloom:
        return Message::tr("Ask the Bloom filter");
    case Step::ReadCache:
        return Message::tr("Read the cache");
    case Step::CheckErrorMarker:
        return Message::tr("Look for an error marker");
    case Step::TakeToken:
        return Message::tr("Take a fencing token");
    case Step::SetNullMarker:
        return Message::tr("Store a null marker");
    case Step::SetErrorMarker:
        return Message::tr("Store an error marker");
    case Step::JoinFlight:
        return Message::tr("Wait for another request's load");
    case Step::TryLock:
        return Message::tr("Try the lock");
    case Step::ExpireLock:
        return Message::tr("Give the lock a TTL");
    case Step::AwaitReplica:
        return Message::tr("Wait for a replica");
    case Step::Sleep:
        return Message::tr("Sleep");
    case Step::ReadAgain:
        return Message::tr("Read the cache again");
    case Step::AwaitLock:
        return Message::tr("Wait for the lock");
    case Step::DoubleCheck:
        return Message::tr("Double-check the cache");
    case Step::Reenter:
        return Message::tr("Take the lock again");
    case Step::HandOff:
        return Message::tr("Hand over to a rebuild thread");
    case Step::CountQuery:
        return Message::tr("Ask the limiter");
    case Step::ExpireCount:
        return Message::tr("Give the limiter's count a TTL");
    case Step::CheckBreaker:
        return Message::tr("Ask the breaker");
    case Step::AwaitConnection:
        return Message::tr("Wait for a connection");
    case Step::Query:
        return Message::tr("Query the database");
    case Step::WriteBack:
        return Message::tr("Write the row back");
    case Step::Fill:
        return Message::tr("Fill the cache");
    case Step::Renew:
        return Message::tr("Renew the lease");
    case Step::CheckOwner:
        return Message::tr("Check the lock's owner");
    case Step::Unlock:
        return Message::tr("Release the lock");
    case Step::Answer:
        return Message::tr("Answer the caller");
    }
    return {};
}

Message outcomeMessage(Outcome outcome) {
    switch (outcome) {
    case Outcome::Served:
        return Message::tr("served");
    case Outcome::NotFound:
        return Message::tr("not found");
    case Outcome::Degraded:
        return Message::tr("degraded");
    case Outcome::Failed:
        return Message::tr("failed");
    case Outcome::Unfinished:
        return Message::tr("unfinished");
    }
    return {};
}

} // namespace

QString stepLabel(Step step) {
    return toQString(stepMessage(step));
}

QString endingLabel(const TraceSummary& summary) {
    if (summary.isWrite() && !summary.outcome) {
        return toQString(summary.end == never ? Message::tr("unfinished") : Message::tr("done"));
    }
    if (summary.outcome) {
        return toQString(outcomeMessage(*summary.outcome));
    }
    return toQString(summary.background ? Message::tr("in the background")
                                        : Message::tr("unfinished"));
}

QString clockText(Time at) {
    return QString::number(toSeconds(at), 'f', 4);
}

QString lengthText(Time start, Time end) {
    return end == never ? QString() : Caption::duration(end - start);
}

QString abridged(QString text) {
    static const QRegularExpression value(R"(\{"id".*"version":(\d+).*\})");
    static const QRegularExpression uuid(R"(\b([0-9a-f]{4})[0-9a-f]{4}-[0-9a-f-]{27})");
    return text.replace(value, "{v\\1}").replace(uuid, "\\1…");
}

} // namespace cachestorm
