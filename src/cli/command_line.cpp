#include "batch/results/results_folder.h"
#include "cli/commands.h"
#include "cli/refactor_commands.h"
#include "cli/study_command.h"
#include "cli/train_command.h"
#include "compile/expectation.h"
#include "core/thread_pool.h"
#include "model/htn_format.h"
#include "tasks/plugin/plugins.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <regex>
#include <sstream>

namespace sandtable::cli {
namespace {

constexpr const char* troubleHelp = "Also print warnings, and the nodes that never ran";

/// The largest whole number that JSON readers keep exactly.
constexpr Seed maxSeed = (Seed{1} << 53U) - 1;

/// Accepts a plain decimal number in a range. CLI11's own reading takes "-1" for a huge unsigned
/// number, "010" for eight, and "nan" for one in any range.
template <class Number>
CLI::Validator numberFrom(Number least, Number most) {
    const auto check = [least, most](std::string& text) {
        Number number{};
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        if (error == std::errc() && stop == end && number >= least && number <= most) {
            text = fmt::format("{}", number);
            return std::string();
        }
        return fmt::format("'{}' is not a {}number from {} to {}", text,
                           std::is_integral_v<Number> ? "whole " : "", least, most);
    };
    return {check, ""};
}

/// Accepts seconds, or minutes and seconds as the IDE's clock shows them.
CLI::Validator secondsOrClock() {
    const auto check = [](std::string& text) {
        const std::regex clock(R"((\d{1,6}):([0-5]\d)(\.\d{1,9})?)");
        if (std::smatch parts; std::regex_match(text, parts, clock)) {
            text =
                fmt::format("{}{}", std::stoi(parts[1]) * 60 + std::stoi(parts[2]), parts.str(3));
        }
        return numberFrom(0.0, 1e9)(text);
    };
    return {check, ""};
}

/// Declares each command's options, and remembers which command the user chose.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "sandtable " SANDTABLE_VERSION);
        app_.footer(
            "Exit status: 0 success, 1 a test or verification failed, 2 bad input or usage.\n"
            "'sandtable COMMAND --help' has each command's options and an example.");
        app_.require_subcommand(0, 1);
        declareNew();
        declareCheck();
        declareRun();
        declareShow();
        declareTest();
        declareStudy();
        declareTrain();
        declareExport();
        declareVerify();
        declareExplain();
        declareDiff();
        declarePack();
        declareNodes();
        declareProperties();
        declareFormat();
        declareUsages();
        declareRename();
        addPlugins(app_);
        for (CLI::App* each : app_.get_subcommands({})) {
            addPlugins(*each);
        }
    }

    Exit execute(std::vector<std::string> words, Console& console) {
        if (!words.empty() && !words.front().starts_with('-') &&
            std::ranges::count(names_, words.front()) == 0) {
            return misuse(fmt::format("no command '{}'", words.front()),
                          didYouMean(words.front(), names_), console);
        }
        std::ranges::reverse(words);
        try {
            app_.parse(words);
        } catch (const CLI::Success& helpOrVersion) {
            std::ostringstream text;
            app_.exit(helpOrVersion, text, text);
            console.print(text.str());
            return Exit::Success;
        } catch (const CLI::ParseError& error) {
            return misuse(error.what(), "", console);
        }
        if (!chosen_) {
            console.say(app_.help());
            return Exit::BadInput;
        }
        Plugins plugins;
        if (Diagnostics diagnostics; !plugins.load(plugins_, diagnostics)) {
            console.report(diagnostics);
            return Exit::BadInput;
        }
        study_.plugins = plugins_;
        return chosen_(console);
    }

private:
    static Exit misuse(std::string message, const std::string& hint, Console& console) {
        Diagnostics diagnostics;
        diagnostics.error({"sandtable"}, std::move(message), hint.empty() ? "see --help" : hint);
        console.report(diagnostics);
        return Exit::BadInput;
    }

    template <class Options>
    CLI::App& command(const std::string& name, const char* help, const std::string& example,
                      const Options& options, Exit (*function)(const Options&, Console&)) {
        names_.push_back(name);
        return *app_.add_subcommand(name, help)
                    ->footer(fmt::format("Example: sandtable {} {}", name, example))
                    ->callback([this, &options, function] {
                        chosen_ = [&options, function](Console& console) {
                            return function(options, console);
                        };
                    });
    }

    void addPlugins(CLI::App& app) {
        app.add_option_function<std::string>(
               "--plugin", [this](const std::string& file) { plugins_.push_back(file); },
               "Load tasks in C++ from this library; may be repeated")
            ->type_name("FILE")
            ->trigger_on_parse();
    }

    static void addJson(CLI::App& app, bool& json) {
        app.add_flag("--json", json, "Print one JSON value and nothing else");
    }

    static void addSeeds(CLI::App& app, auto& seeds, std::string_view usual = "1") {
        app.add_option("--seeds", seeds,
                       fmt::format("Try the seeds from 1 to N (default {})", usual))
            ->type_name("N")
            ->transform(numberFrom(1, maxSeeds));
    }

    static void addOneSeed(CLI::App& app, std::optional<Seed>& seed) {
        app.add_option("--seed", seed, "Try this one seed")
            ->type_name("N")
            ->transform(numberFrom(Seed{0}, maxSeed))
            ->excludes("--seeds");
    }

    static void addRunsAtOnce(CLI::App& app, std::optional<int>& threads) {
        app.add_option("--threads", threads, "How many runs go at once (default one a core)")
            ->type_name("N")
            ->transform(numberFrom(1, ThreadPool::maxThreads));
    }

    static void addSettings(CLI::App& app, std::vector<std::string>& settings) {
        app.add_option_function<std::string>(
               "--set", [&settings](const std::string& setting) { settings.push_back(setting); },
               "Change a property; the value is JSON, or else text. May be repeated")
            ->type_name("OBJECT.PROPERTY=VALUE")
            ->trigger_on_parse();
    }

    void declareCheck() {
        CLI::App& app = command("check", "Check files or folders, and list every problem",
                                "scenes trees", check_, check);
        app.add_option("PATH", check_.paths, "A document, or a folder of them")->required();
        app.add_flag("--fix", check_.fix,
                     "First correct names in the wrong case, and remove unused variables");
        addJson(app, check_.json);
    }

    void declareRun() {
        CLI::App& app = command("run", "Run a scene without a window",
                                "scenes/go_to_store.scene.json --events events.jsonl", run_, run);
        app.add_option("SCENE", run_.scene, "A *.scene.json file")->required();
        app.add_option("--seed", run_.seed, "For all that is random (default 1, or 'first_seed')")
            ->type_name("N")
            ->transform(numberFrom(Seed{0}, maxSeed));
        app.add_option("--until", run_.until, "Stop at this simulated time")
            ->type_name("SECONDS")
            ->transform(numberFrom(0.0, 1e9));
        app.add_option("--variant", run_.changes.variant, "One of the scene's variants")
            ->type_name("NAME");
        addSettings(app, run_.changes.settings);
        app.add_option("--as", run_.as,
                       "'htn' swaps every tree for its translation, and 'plain' for its plain form")
            ->check(CLI::IsMember({"tree", "htn", "plain"}));
        app.add_option("--threads", run_.threads, "How many think at once; the result is the same")
            ->type_name("N")
            ->transform(numberFrom(1, ThreadPool::maxThreads));
        app.add_option("--events", run_.events, "Write every event as a line of JSON")
            ->type_name("FILE");
        app.add_option("--logs", run_.logs, "Write CSV tables of state, fire, damage and more")
            ->type_name("DIR")
            ->check([](const std::string& folder) { return folder.empty() ? "it is empty" : ""; });
        app.add_option("--log-period", run_.logPeriod,
                       "How often entities' state is logged (default 1; 0 is every tick)")
            ->type_name("SECONDS")
            ->transform(numberFrom(0.0, 1e9))
            ->needs("--logs");
        app.add_option("--record", run_.record, "Write a recording, for the IDE, show and explain")
            ->type_name("FILE")
            ->check([](const std::string& file) { return file.empty() ? "it is empty" : ""; });
        app.add_flag("--trouble", run_.trouble, troubleHelp);
        addListening(app);
        addJson(app, run_.json);
    }

    void addListening(CLI::App& app) {
        AgentServerOptions& agents = run_.agents;
        app.add_option("--listen", run_.listen,
                       "Let other programs drive entities; 0 is any free port")
            ->type_name("PORT")
            ->transform(numberFrom(0, 65'535));
        app.add_option("--bind", agents.host, "The address to listen on (default 127.0.0.1)")
            ->type_name("ADDRESS")
            ->needs("--listen");
        app.add_option_function<std::string>(
               "--access", [&agents](const std::string& file) { agents.accessFile = file; },
               "Write the address and the token here, and not to the terminal")
            ->type_name("FILE")
            ->needs("--listen");
        app.add_option("--clients", agents.clients,
                       "How many must claim someone before the run begins (default 1)")
            ->type_name("N")
            ->transform(numberFrom(0, static_cast<int>(maxConnections)))
            ->needs("--listen");
        app.add_flag("--real-time", agents.realTime, "Go by the clock, and wait for no client")
            ->needs("--listen");
        app.add_option("--patience", agents.patience,
                       "How late a reply may be before its entities fall back (default 2)")
            ->type_name("SECONDS")
            ->transform(numberFrom(0.01, 3600.0))
            ->needs("--real-time");
    }

    void declareShow() {
        CLI::App& app = command("show", "Print the summary of a recorded run",
                                "ambush.sandrun --at 30", show_, show);
        app.add_option("RECORDING", show_.recording, "A *.sandrun file")->required();
        app.add_option("--at", show_.at, "At this simulated time (90 or 1:30), and not at the end")
            ->type_name("SECONDS")
            ->transform(secondsOrClock());
        app.add_option("--branch", show_.branch,
                       "Of this branch, and not the one that was current when it was saved")
            ->type_name("NAME");
        app.add_flag("--trouble", show_.trouble, troubleHelp);
        addJson(app, show_.json);
    }

    void declareTest() {
        CLI::App& app = command("test", "Check scenes' expectations in every variant",
                                "scenes --seeds 20", test_, test);
        app.add_option("PATH", test_.paths, "A scene, or a folder of them")->required();
        addSeeds(app, test_.seeds, "the scene's 'seeds', or 1");
        addOneSeed(app, test_.seed);
        app.add_option("--variant", test_.variant, "Only this variant, instead of all")
            ->type_name("NAME");
        addSettings(app, test_.settings);
        addRunsAtOnce(app, test_.threads);
        app.add_option("--junit", test_.junit, "Also write the results as JUnit XML")
            ->type_name("FILE");
        addJson(app, test_.json);
    }

    void declareStudy() {
        CLI::App& app =
            command("study", "Run a scene over many seeds and factors, and report",
                    "studies/overwatch_or_wedge.study.json --to results", study_, study);
        app.add_option("FILE", study_.file, "A *.study.json file")->required();
        app.add_option("--to", study_.to, "The folder for the results. Runs that it has are kept")
            ->type_name("DIR");
        app.add_flag("--fresh", study_.fresh, "First discard the results that the folder has");
        addRunsAtOnce(app, study_.threads);
        app.add_option("--shard", study_.shard,
                       "Run only the Ith of N parts, into a file of its own")
            ->type_name("I/N")
            ->check([](const std::string& text) {
                return parseShard(text)
                           ? ""
                           : fmt::format("'{}' is not I/N, with I from 1 to N and N at most {}",
                                         text, maxShards);
            });
        app.add_flag("--merge", study_.merge, "Join the folder's shards, and report")
            ->excludes("--shard", "--fresh");
        app.add_flag("--slurm", study_.slurm, "Submit the missing shards and their merge to Slurm")
            ->excludes("--shard", "--merge", "--threads");
        app.add_option("--shards", study_.shards, "How many parts Slurm gets (default 16)")
            ->type_name("N")
            ->transform(numberFrom(std::size_t{1}, maxShards))
            ->needs("--slurm");
        app.add_option("--sbatch", study_.sbatch,
                       "Pass on, as in --sbatch=--time=30. May be repeated")
            ->type_name("OPTION")
            ->allow_extra_args(false)
            ->needs("--slurm");
        app.add_option("--cause", study_.cause, "Find the factors that this run needs to fail")
            ->type_name("RUN")
            ->transform(numberFrom(std::size_t{1}, maxStudyRuns))
            ->excludes("--shard", "--merge", "--slurm", "--fresh");
        app.add_option("--save-variant", study_.saveVariant,
                       "Add those to the scene, as this variant")
            ->type_name("NAME")
            ->needs("--cause");
        addJson(app, study_.json);
    }

    void declareExport() {
        CLI::App& app =
            command("export",
                    "Write a behavior, or all of a scene's, as HTNs with XML, Python and a report",
                    "trees/go_to_store.tree.json --to export", export_, exportTree);
        app.add_option("FILE", export_.tree, "A tree, an HTN or a scene")->required();
        app.add_option("--to", export_.to, "The folder to write to")
            ->type_name("DIR")
            ->check([](const std::string& folder) { return folder.empty() ? "it is empty" : ""; })
            ->required();
        app.add_flag("--plain", export_.plain, "Miller's mapping, with no bookkeeping");
        app.add_option("--poll", export_.poll,
                       "How often conditions with no event are asked (default 0, every tick)")
            ->type_name("SECONDS")
            ->transform(numberFrom(0.0, longestPollInterval));
        app.add_option("--variant", export_.variant, "One of the scene's variants")
            ->type_name("NAME");
        app.add_flag("--check", export_.check, "Change nothing, and fail if the export is stale");
        addJson(app, export_.json);
    }

    void declareTrain() {
        CLI::App& app = command("train", "Learn a policy for a LearnedSelector",
                                "studies/q_alive.training.json --to policies", train_, trainPolicy);
        app.add_option("FILE", train_.file, "A *.training.json file")->required();
        app.add_option("--to", train_.to, "The folder for the policy")
            ->type_name("DIR")
            ->check([](const std::string& folder) { return folder.empty() ? "it is empty" : ""; })
            ->required();
        app.add_option("--seed", train_.seed, "In place of the file's")
            ->type_name("N")
            ->transform(numberFrom(Seed{1}, Seed{1'000'000}));
        addRunsAtOnce(app, train_.threads);
        addJson(app, train_.json);
    }

    void declareVerify() {
        CLI::App& app = command("verify", "Run a scene with trees and with their HTNs, and compare",
                                "scenes/bounding_overwatch.scene.json", verify_, verify);
        app.add_option("SCENE", verify_.scenes, "A scene, or a folder of them")->required();
        addSeeds(app, verify_.seeds);
        addOneSeed(app, verify_.seed);
        app.add_option("--variant", verify_.variant, "Only this variant, instead of all")
            ->type_name("NAME");
        addSettings(app, verify_.settings);
        app.add_option("--against", verify_.against,
                       "Use the *.htn.json files of an export, instead of translating afresh")
            ->type_name("DIR")
            ->check([](const std::string& folder) { return folder.empty() ? "it is empty" : ""; });
        app.add_flag("--plain", verify_.plain, "Use the plain form, and name the caveat at fault");
        app.add_option(
               "--poll", verify_.polls,
               "Also try this poll interval, and say what it changes and saves. May be repeated")
            ->type_name("SECONDS")
            ->allow_extra_args(false)
            ->transform(numberFrom(0.0, longestPollInterval));
        app.add_flag("--jython", verify_.jython,
                     "Also run the exported XML and Python under jython");
        addRunsAtOnce(app, verify_.threads);
        addJson(app, verify_.json);
    }

    void declareExplain() {
        CLI::App& app = command("explain", "Say why an entity was doing what it did",
                                "ambush.sandrun --entity A11 --at 42", explain_, explain);
        const auto notEmpty = [](const std::string& text) {
            return text.empty() ? "it is empty" : "";
        };
        app.add_option("RECORDING", explain_.file, "A *.sandrun file, or a scene to run")
            ->required();
        app.add_option("--entity", explain_.entity, "Who; a unit stands for its commander")
            ->type_name("NAME")
            ->required();
        app.add_option("--at", explain_.at, "At this simulated time (90 or 1:30)")
            ->type_name("SECONDS")
            ->transform(secondsOrClock())
            ->required();
        app.add_option("--not", explain_.node, "Say why this node, by id or name, was not running")
            ->type_name("NODE")
            ->check(notEmpty);
        app.add_option("--sees", explain_.sees, "Say whether it saw this object, and why")
            ->type_name("OTHER")
            ->check(notEmpty);
        app.add_option("--branch", explain_.branch, "Of a recording: this branch")
            ->type_name("NAME");
        app.add_option("--seed", explain_.seed, "Of a scene, as for run; so are the next three")
            ->type_name("N")
            ->transform(numberFrom(Seed{0}, maxSeed));
        app.add_option("--variant", explain_.changes.variant, "One of the scene's variants")
            ->type_name("NAME");
        addSettings(app, explain_.changes.settings);
        app.add_option("--as", explain_.as, "Run the trees as HTNs")
            ->check(CLI::IsMember({"tree", "htn", "plain"}));
        addJson(app, explain_.json);
    }

    void declareDiff() {
        CLI::App& app = command("diff", "Say what changed between two versions of a tree",
                                "old/sentry.tree.json trees/sentry.tree.json", diff_, diff);
        app.add_option("OLD", diff_.before, "The earlier version")->required();
        app.add_option("NEW", diff_.after, "The later version")->required();
        app.add_flag("--check", diff_.check, "Fail if they differ");
        addJson(app, diff_.json);
    }

    void declarePack() {
        CLI::App& app =
            command("pack", "Copy a project into one folder with every file that it uses",
                    "scenes/ambush.scene.json --to ambush", pack_, pack);
        app.add_option("PATH", pack_.source, "A project's folder, or one document")->required();
        app.add_option("--to", pack_.to, "A new or empty folder")
            ->type_name("DIR")
            ->check([](const std::string& folder) { return folder.empty() ? "it is empty" : ""; })
            ->required();
        addJson(app, pack_.json);
    }

    void declareNodes() {
        CLI::App& app = command("nodes", "List the node types", "--json", nodes_, nodes);
        app.add_option("PROJECT", nodes_.project,
                       "Add the own tasks of this folder's or file's project");
        addJson(app, nodes_.json);
        app.add_flag("--markdown", nodes_.markdown, "Print the manual's node reference")
            ->excludes("--json");
    }

    void declareProperties() {
        CLI::App& app = command("properties", "List the properties that objects can have", "--json",
                                properties_, properties);
        app.add_flag("--json", properties_.json, "Print them as parts of a JSON Schema");
    }

    void declareNew() {
        command("new", "Start a project, with a scene of bare ground and an empty tree",
                "night_ambush", new_, newProject)
            .add_option("FOLDER", new_.folder, "A new or empty folder")
            ->required();
    }

    static void addSymbol(CLI::App& app, SymbolOptions& symbol) {
        app.add_option("FILE", symbol.file, "A tree, an HTN, a prefab or a scene")->required();
        app.add_option("NAME", symbol.name, "A variable or object of it, instead of the file");
        app.add_option("--project", symbol.project, "Look here, instead of in the file's project")
            ->type_name("DIR")
            ->check(CLI::ExistingDirectory);
        addJson(app, symbol.json);
    }

    void declareUsages() {
        addSymbol(command("usages", "List where a variable, object, tree or prefab is used",
                          "trees/sentry.tree.json post", usages_, usages),
                  usages_);
    }

    void declareRename() {
        CLI::App& app = command("rename", "Rename a variable, object, tree or prefab everywhere",
                                "scenes/gate.scene.json Hut --to Shed", rename_, renameSymbol);
        addSymbol(app, rename_.symbol);
        app.add_option("--to", rename_.to, "The new name")->type_name("NAME")->required();
        app.add_flag("--only-this-scene", rename_.onlyThisScene,
                     "Leave other scenes alone, and the trees that they run too");
        app.add_flag("--dry-run", rename_.dryRun, "Change nothing, and list what would change");
        app.add_flag("--force", rename_.force, "Go ahead in spite of warnings");
    }

    void declareFormat() {
        CLI::App& app =
            command("format", "Lay files out as the IDE saves them, and list those changed",
                    "scenes trees", format_, formatFiles);
        app.add_option("PATH", format_.paths, "A document, or a folder of them")->required();
        app.add_flag("--check", format_.check, "Change nothing, and fail if any would change");
    }

    CLI::App app_{"Runs, tests and exports squad behaviors. 'sandtable-ide' edits and debugs them.",
                  "sandtable"};
    std::vector<std::string> names_;
    std::function<Exit(Console&)> chosen_;
    std::vector<std::string> plugins_;
    NewProjectOptions new_;
    CheckOptions check_;
    RunSceneOptions run_;
    ShowOptions show_;
    TestOptions test_;
    StudyOptions study_;
    TrainOptions train_;
    ExportOptions export_;
    VerifyOptions verify_;
    ExplainOptions explain_;
    DiffOptions diff_;
    PackOptions pack_;
    NodesOptions nodes_;
    PropertiesOptions properties_;
    FormatOptions format_;
    SymbolOptions usages_;
    RenameOptions rename_;
};

} // namespace

Exit runCommandLine(std::vector<std::string> words, Console& console) {
    return CommandLine().execute(std::move(words), console);
}

} // namespace sandtable::cli
