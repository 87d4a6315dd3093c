#include "script/read_graph.hpp"

#include "script/field.hpp"
#include "script/names.hpp"
#include "script/script.hpp"

namespace sunder::script {
namespace {

Graph read_root(const Field& root) {
    root.allow_keys({"masses", "faces"});
    Graph graph;
    const Field masses = root.at("masses");
    for (std::size_t i = 0; i < masses.item_count(); ++i) {
        graph.masses.push_back(masses.item(i).positive_number());
    }
    if (graph.masses.empty()) masses.refuse("is empty; a graph needs a cell");

    const auto last = static_cast<std::uint32_t>(graph.masses.size() - 1);
    const Field faces = root.at("faces");
    for (std::size_t i = 0; i < faces.item_count(); ++i) {
        const Field face = faces.item(i);
        if (face.item_count() != 3) face.refuse_value("takes two cells and an area");
        graph.faces.push_back(
            {face.item(0).whole_number(0, last), face.item(1).whole_number(0, last), face.item(2).positive_number()});
    }
    return graph;
}

}  // namespace

bool is_graph(const std::string& model) {
    if (!is_json(model)) return false;
    // A pipe can be read only once.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(model, ignored)) return true;
    // A graph holds no text but its own two keys, so there is no need to parse it twice.
    const Result<std::string> text = read_text(model);
    return !text || text->find("\"assembly\"") == std::string::npos;
}

Result<Graph> read_graph(const std::filesystem::path& path) {
    const Result<std::string> text = read_text(path);
    if (!text) return about(path.string(), text.error());
    Graph graph;
    const Status read = read_json(*text, [&](const Field& root) { graph = read_root(root); });
    if (!read) return about(path.string(), read.error());
    return graph;
}

}  // namespace sunder::script
