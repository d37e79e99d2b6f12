#include "ui/lessons/progress.h"

#include "ui/text/files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QStandardPaths>

namespace cachestorm {
namespace {

/// In the order of Standing.

Standing standingIn(const QJsonValue& entry) {
    return valueNamed<Standing>(entry["standing"].toString().toStdString()).value_or(Standing::New);
}

void mergeProgress(QJsonObject& into, const QJsonObject& newer) {
    for (const QString& name : newer.keys()) {
        QVariantMap section = into.value(name).toObject().toVariantMap();
        section.insert(newer.value(name).toObject().toVariantMap());
        into[name] = QJsonObject::fromVariantMap(section);
    }
}

} // namespace

QString LearnerProgress::usualFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
}

LearnerProgress::LearnerProgress(QString file) : m_file(std::move(file)) {
    read();
}

Standing LearnerProgress::ofLesson(const QString& id) const {
    return standingIn(m_saved["lessons"][id]);
}

Figures LearnerProgress::figuresOfLesson(const QString& id) const {
    const QJsonObject saved = m_saved["lessons"][id]["figures"].toObject();
    Figures figures;
    for (const QString& name : saved.keys()) {
        figures[name] = saved[name].toDouble();
    }
    return figures;
}

Standing LearnerProgress::ofQuestion(const QString& id) const {
    return standingIn(m_saved["questions"][id]);
}

void LearnerProgress::noteLesson(const QString& id, Standing standing, const Figures& figures) {
    if (standing == Standing::Seen) {
        standing = std::max(standing, ofLesson(id));
    }
    QJsonObject saved;
    for (const auto& [name, value] : figures.asKeyValueRange()) {
        saved[name] = value;
    }
    note("lessons", id, {{"standing", nameOf(standing).c_str()}, {"figures", saved}});
}

void LearnerProgress::noteQuestion(const QString& id, Standing standing) {
    note("questions", id, {{"standing", nameOf(standing).c_str()}});
}

bool LearnerProgress::read() {
    m_problem = {};
    QFile input(m_file);
    if (!input.exists()) {
        return true;
    }
    const QJsonObject found =
        QJsonDocument::fromJson(input.open(QIODevice::ReadOnly) ? input.readAll() : QByteArray())
            .object();
    const auto isSection = [&](const char* name) {
        return found[name].isObject() || found[name].isUndefined();
    };
    if (found["format"].toInt() > format) {
        m_problem = Message::tr("Your progress in %1 comes from a newer CacheStorm. It is left as "
                                "it is, and what you do now is not saved.")
                        .arg(m_file.toStdString());
    } else if (found["format"].toInt() != format || !isSection("lessons") ||
               !isSection("questions")) {
        m_problem = Message::tr("Your progress in %1 cannot be read. It is left as it is, and "
                                "what you do now is not saved. Repair or remove the file.")
                        .arg(m_file.toStdString());
    } else {
        m_saved = found;
    }
    return m_problem.empty();
}

void LearnerProgress::note(const QString& section, const QString& id, const QJsonObject& entry) {
    mergeProgress(m_unsaved, {{section, QJsonObject{{id, entry}}}});
    // Another window may have written since.
    const bool writable = read();
    mergeProgress(m_saved, m_unsaved);
    if (!writable) {
        return;
    }
    m_saved["format"] = format;
    try {
        QDir().mkpath(QFileInfo(m_file).path());
        writeWholeFile(m_file, QJsonDocument(m_saved).toJson());
        m_unsaved = {};
    } catch (const Error& error) {
        m_problem = error.message();
    }
}

} // namespace cachestorm
