#include "ui/console/snippets.h"

#include "ui/library/data_file.h"

namespace cachestorm {
namespace {

std::vector<Snippet> readSnippets() {
    const DataNode file = DataNode::read(":/console/snippets.toml");
    std::vector<Snippet> snippets;
    for (const DataNode& node : file.list("snippet")) {
        snippets.push_back({node.text({"step"}), {}});
        for (const DataNode& step : node.list("step")) {
            snippets.back().steps.push_back(
                {QString::fromStdString(step.at("command").string()), step.text({"command"})});
        }
    }
    return snippets;
}

} // namespace

const std::vector<Snippet>& consoleSnippets() {
    static const std::vector<Snippet> snippets = readSnippets();
    return snippets;
}

} // namespace cachestorm
