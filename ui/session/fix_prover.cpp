#include "ui/session/fix_prover.h"

#include "ui/session/session.h"

namespace cachestorm {

FixProver::FixProver(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    connect(&session, &Session::runChanged, this, &FixProver::close);
    connect(&session, &Session::stateChanged, this, [this] {
        if (state() == State::AwaitingEnd && !m_session.live()) {
            start(ClockKind::Virtual);
        }
    });
}

FixProver::~FixProver() {
    stopJobs();
}

void FixProver::open(std::size_t variant, const Finding& finding) {
    if (m_finding && m_variant == variant && m_finding->kind == finding.kind &&
        m_finding->cause == finding.cause) {
        return;
    }
    close();
    if (finding.fixes.empty()) {
        return;
    }
    m_variant = variant;
    m_finding = finding;
    if (m_session.live()) {
        show({State::AwaitingEnd,
              Message::tr("The fix is untried. It is tried once this run has ended."),
              finding.fixes.front()});
    } else {
        start(ClockKind::Virtual);
    }
}

void FixProver::close() {
    stopJobs();
    m_finding.reset();
    show({});
}

void FixProver::tryInRealTime() {
    m_session.attempt([this] {
        if (m_finding && m_session.confirmLoad({variantAsPlayed()})) {
            start(ClockKind::Real);
        }
    });
}

void FixProver::stop() {
    stopJobs();
    show({State::Untried, Message::tr("The fix is untried."), m_result.fix});
}

void FixProver::stopJobs() {
    std::erase_if(m_jobs, [](Job& job) {
        job.stop.request_stop();
        return job.done.wait_for(Duration::zero()) == std::future_status::ready;
    });
}

void FixProver::show(Result result) {
    m_result = std::move(result);
    Q_EMIT changed();
}

Variant FixProver::variantAsPlayed() const {
    const Run& run = *m_session.run();
    Variant variant = run.scenarioAsPlayed().resolve().at(m_variant);
    if (run.recording().info.interrupted) {
        variant.settings.duration = std::min<Duration>(
            variant.settings.duration, std::chrono::ceil<std::chrono::milliseconds>(run.end()));
    }
    return variant;
}

void FixProver::start(ClockKind clock) {
    stopJobs();
    if (!m_finding) {
        return;
    }
    m_session.attempt([&, finding = *m_finding] {
        const Variant variant = variantAsPlayed();
        Job& job = m_jobs.emplace_back();
        job.done = std::async(std::launch::async, [this, variant, finding, clock,
                                                   servers = m_session.servers(),
                                                   stop = job.stop.get_token()] {
            Result result{State::Untried, {}, finding.fixes.front()};
            if (const auto failure =
                    failureOf([&] { result = prove(variant, finding, *servers, clock, stop); })) {
                result.words = Message::tr("The fix is untried. %1").arg(failure->message());
            }
            QMetaObject::invokeMethod(this, [this, result, stop] {
                if (!stop.stop_requested()) {
                    show(result);
                }
            });
        });
        show({State::Trying,
              clock == ClockKind::Real ? Message::tr("Trying the fix in real time…")
                                       : Message::tr("Trying the fix on the virtual clock…"),
              finding.fixes.front()});
    });
}

FixProver::Result FixProver::prove(const Variant& variant, const Finding& finding,
                                   ServerProvider& servers, ClockKind clock,
                                   const std::stop_token& stop) {
    const auto untried = [&](const Message& why) {
        return Result{State::Untried, Message::tr("The fix is untried. %1").arg(why),
                      finding.fixes.front()};
    };
    if (const auto obstacle = clock == ClockKind::Virtual
                                  ? servers.virtualClockObstacle(variant, stop)
                                  : std::nullopt) {
        return untried(*obstacle);
    }
    const VariantRunner run = runnerOn(servers, clock, stop);
    const std::optional<Observed> before = run(variant);
    if (!before || before->find(finding) == nullptr) {
        return untried(Message::tr("The finding did not come again when the run was repeated."));
    }
    const std::vector<Proof> proofs = proveFixes(variant, finding, *before, run);
    if (proofs.empty()) {
        return untried({});
    }
    const Proof& proof = proofs.back().works() ? proofs.back() : proofs.front();
    const Message words = proof.works() ? Message::tr("Proven with the same seed: %1. %2")
                                        : Message::tr("Tried and rejected: %1. %2");
    return {proof.works() ? State::Proven : State::Rejected,
            words.arg(describe(proof.fix)).arg(proof.summary()), proof.fix};
}

std::size_t FixProver::variantIn(const Scenario& scenario) const {
    const std::string& name = m_session.run()->variants().at(m_variant).variant().name;
    const std::vector<Variant> variants = scenario.resolve();
    const auto found = std::ranges::find(variants, name, &Variant::name);
    if (found == variants.end()) {
        throw badInput(
            Message::tr("The scenario no longer has the variant \"%1\". Run it again.").arg(name));
    }
    return static_cast<std::size_t>(found - variants.begin());
}

void FixProver::compare() {
    const bool added = m_session.attempt([this] {
        ScenarioDocument& document = m_session.document();
        const Scenario base =
            m_session.editedSinceRun() ? document.scenario() : m_session.run()->scenarioAsPlayed();
        document.addFixedVariant(base, variantIn(base), m_result.fix);
    });
    if (added) {
        m_session.start();
    }
}

void FixProver::apply() {
    const bool applied = m_session.attempt([this] {
        const Scenario& scenario = m_session.document().scenario();
        m_session.document().edit(withFix(scenario, variantIn(scenario), m_result.fix));
    });
    if (applied) {
        m_session.start();
    }
}

} // namespace cachestorm
