#include "ui/flow/flow_view.h"

#include "tests/ui/timeline/sample_run.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

QStringList flowTextsAt(Time at, std::size_t variant) {
    FlowView view;
    view.resize(1640, 200);
    view.showMoment(sampleRun(), at);
    return textsOf(view.diagrams().at(variant));
}

TEST(FlowView, ShowsAStaleValueBesideTheNewerRow) {
    EXPECT_THAT(flowTextsAt(1500ms, 0),
                testing::IsSupersetOf(
                    {"v1, 500 ms left (stale)", "row v2", "lock is free", "idle", "hit 1 k/s"}));
}

TEST(FlowView, TellsTheOwnerFromOneWhoOnlyBelieves) {
    EXPECT_THAT(flowTextsAt(3s, 0),
                testing::IsSupersetOf({"no value", "lock: node 4 · #2604, 201 ms left",
                                       "only believed: node 1 · #2001", "2 holders", "2 in flight",
                                       "1,005 waiting"}));
    EXPECT_THAT(flowTextsAt(3100ms, 1),
                testing::IsSupersetOf({"lock: node 1 · #2001, 500 ms left", "1 in flight"}));
}

TEST(FlowView, MovesWhileTheTrafficIsSteady) {
    const auto run = sampleRun();
    const auto bodyAt = [&](Time at) {
        FlowView view;
        view.resize(1640, 200);
        view.showMoment(run, at);
        // The callers and their link to the nodes, where no figure changes.
        return view.grab(QRect(0, 30, 290, 170)).toImage();
    };
    EXPECT_EQ(bodyAt(500ms), bodyAt(500ms));
    EXPECT_NE(bodyAt(500ms), bodyAt(550ms));
}

TEST(FlowView, ShowsAFaultWhileItLasts) {
    EXPECT_THAT(flowTextsAt(4200ms, 0), testing::Contains("paused"));
    EXPECT_THAT(flowTextsAt(never, 0), testing::Not(testing::Contains("paused")));
}

TEST(FlowView, FitsALowPanelAndAWholeWindow) {
    std::vector<std::string> names;
    for (const char* name : {"a", "互斥锁", "c", "d"}) {
        names.emplace_back(name);
        FlowView view;
        view.showMoment(sampleRun(names), 3s);
        for (const QSize size :
             {QSize(1000, 135), QSize(1640, 220), QSize(1024, 690), QSize(1640, 1000)}) {
            view.resize(size);
            for (const DrawList& diagram : view.diagrams()) {
                EXPECT_EQ(clashesIn({&diagram}, view.rect()).join("; ").toStdString(), "");
                EXPECT_THAT(textsOf(diagram), testing::Contains("no value"));
            }
        }
    }
}

} // namespace
} // namespace cachestorm
