#pragma once

#include "cli/console.h"
#include "compile/scenario_builder.h"
#include "interop/dis/export.h"
#include "interop/survey_request.h"
#include "remote/agent_server.h"
#include "study/tree_trace.h"

/// The commands of `sandtable`, each with the options that the command line fills in.
namespace sandtable::cli {

struct CheckOptions {
    std::vector<std::string> paths;
    bool fix = false;
    bool json = false;
};
Exit check(const CheckOptions& options, Console& console);

struct RunSceneOptions {
    std::string scene;
    std::optional<Seed> seed;
    std::optional<Seconds> until;
    SceneChanges changes;
    std::string as = "tree";
    int threads = 1;
    std::string events;
    std::string logs;
    std::string record;
    std::optional<Seconds> logPeriod;
    std::optional<int> listen; ///< The port for outside agents.
    AgentServerOptions agents;
    bool trouble = false;
    bool json = false;
};
Exit run(const RunSceneOptions& options, Console& console);

struct ShowOptions {
    std::string recording;
    std::optional<Seconds> at;
    std::optional<std::string> branch;
    bool trouble = false;
    bool json = false;
};
Exit show(const ShowOptions& options, Console& console);

struct TestOptions {
    std::vector<std::string> paths;
    std::optional<int> seeds;
    std::optional<Seed> seed;
    std::optional<std::string> variant;
    std::vector<std::string> settings;
    std::optional<int> threads;
    std::string junit;
    bool json = false;
};
Exit test(const TestOptions& options, Console& console);

struct ExportOptions {
    std::string tree;
    std::string to;
    std::string format = "htn";
    bool plain = false;
    std::optional<Seconds> poll;
    std::optional<std::string> variant;
    bool check = false;
    bool json = false;
};
Exit exportTree(const ExportOptions& options, Console& console);

struct ImportOptions {
    std::vector<std::string> files;
    std::string to;
    bool force = false;
    SurveyRequest survey; ///< All but its files. Its center is that of DIS too.
    dis::Hearing hearing;
    std::optional<dis::Address> listen;
    std::optional<Seconds> until;
    bool json = false;
};
Exit importFiles(const ImportOptions& options, Console& console);

struct TraceOptions {
    std::string tree;
    TraceRequest request;
    std::vector<std::string> settings;
};
Exit trace(const TraceOptions& options, Console& console);

struct DisOptions {
    std::string source; ///< A scene or a recording.
    dis::Outlet outlet;
    std::optional<Seed> seed;
    std::optional<Seconds> until;
    SceneChanges changes;
    std::string as = "tree";
    bool json = false;
};
Exit sayAsDis(const DisOptions& options, Console& console);

struct VerifyOptions {
    std::vector<std::string> scenes;
    int seeds = 1;
    std::optional<std::string> variant;
    std::vector<std::string> settings;
    std::string against;
    bool plain = false;
    std::vector<Seconds> polls;
    bool jython = false;
    std::optional<Seed> seed;
    std::optional<int> threads;
    bool json = false;
};
Exit verify(const VerifyOptions& options, Console& console);

struct ExplainOptions {
    std::string file; ///< A recording or a scene.
    std::string entity;
    Seconds at = 0;
    std::string node;
    std::string sees;
    std::optional<std::string> branch;
    std::optional<Seed> seed;
    SceneChanges changes;
    std::optional<std::string> as;
    bool json = false;
};
Exit explain(const ExplainOptions& options, Console& console);

struct DiffOptions {
    std::string before;
    std::string after;
    bool check = false;
    bool json = false;
};
Exit diff(const DiffOptions& options, Console& console);

struct PackOptions {
    std::string source; ///< A project's folder, or one of its documents.
    std::string to;
    bool json = false;
};
Exit pack(const PackOptions& options, Console& console);

struct NodesOptions {
    std::string project; ///< A folder, or a file in it. Empty for the built-in types alone.
    bool json = false;
    bool markdown = false;
};
Exit nodes(const NodesOptions& options, Console& console);

struct PropertiesOptions {
    bool json = false;
};
Exit properties(const PropertiesOptions& options, Console& console);

struct NewProjectOptions {
    std::string folder;
};
Exit newProject(const NewProjectOptions& options, Console& console);

struct FormatOptions {
    std::vector<std::string> paths;
    bool check = false;
};
Exit formatFiles(const FormatOptions& options, Console& console);

/// Parses the words after the program's name, and runs the command that they ask for.
Exit runCommandLine(std::vector<std::string> words, Console& console);

} // namespace sandtable::cli
