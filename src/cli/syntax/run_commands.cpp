#include "batch/results/results_folder.h"
#include "cli/commands.h"
#include "cli/study_command.h"
#include "cli/syntax/command_table.h"
#include "cli/syntax/shared_options.h"
#include "cli/train_command.h"
#include "core/thread_pool.h"

namespace sandtable::cli {
namespace {

constexpr const char* troubleHelp = "Also print warnings, and the nodes that never ran";

void addListening(CLI::App& app, RunSceneOptions& options) {
    AgentServerOptions& agents = options.agents;
    app.add_option("--listen", options.listen,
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

void declareRun(CommandTable& commands) {
    auto [app, options] = commands.add("run", "Run a scene without a window",
                                       "scenes/ambush.scene.json --record ambush.sandrun", run);
    app.add_option("SCENE", options.scene, "A *.scene.json file")->required();
    addSeed(app, options.seed, "For all that is random (default 1, or 'first_seed')");
    app.add_option("--until", options.until, "Stop at this simulated time")
        ->type_name("SECONDS")
        ->transform(numberFrom(0.0, 1e9));
    app.add_option("--variant", options.changes.variant, "One of the scene's variants")
        ->type_name("NAME");
    addSettings(app, options.changes.settings);
    app.add_option("--as", options.as,
                   "'htn' swaps every tree for its translation, and 'plain' for its plain form")
        ->check(CLI::IsMember({"tree", "htn", "plain"}));
    app.add_option("--threads", options.threads, "How many think at once; the result is the same")
        ->type_name("N")
        ->transform(numberFrom(1, ThreadPool::maxThreads));
    app.add_option("--events", options.events, "Write every event as a line of JSON")
        ->type_name("FILE");
    app.add_option("--logs", options.logs, "Write CSV tables of state, fire, damage and more")
        ->type_name("DIR")
        ->check(notEmpty());
    app.add_option("--log-period", options.logPeriod,
                   "How often entities' state is logged (default 1; 0 is every tick)")
        ->type_name("SECONDS")
        ->transform(numberFrom(0.0, 1e9))
        ->needs("--logs");
    app.add_option("--record", options.record, "Write a recording, for the IDE, show and explain")
        ->type_name("FILE")
        ->check(notEmpty());
    app.add_flag("--trouble", options.trouble, troubleHelp);
    addListening(app, options);
    addJson(app, options.json);
}

void declareShow(CommandTable& commands) {
    auto [app, options] =
        commands.add("show", "Print the summary of a recorded run", "ambush.sandrun --at 30", show);
    app.add_option("RECORDING", options.recording, "A *.sandrun file")->required();
    app.add_option("--at", options.at, "At this simulated time (90 or 1:30), and not at the end")
        ->type_name("SECONDS")
        ->transform(secondsOrClock());
    app.add_option("--branch", options.branch,
                   "Of this branch, and not the one that was current when it was saved")
        ->type_name("NAME");
    app.add_flag("--trouble", options.trouble, troubleHelp);
    addJson(app, options.json);
}

void declareExplain(CommandTable& commands) {
    auto [app, options] = commands.add("explain", "Say why an entity was doing what it did",
                                       "ambush.sandrun --entity B1 --at 42", explain);
    app.add_option("RECORDING", options.file, "A *.sandrun file, or a scene to run")->required();
    app.add_option("--entity", options.entity, "Who; a unit stands for its commander")
        ->type_name("NAME")
        ->required();
    app.add_option("--at", options.at, "At this simulated time (90 or 1:30)")
        ->type_name("SECONDS")
        ->transform(secondsOrClock())
        ->required();
    app.add_option("--not", options.node, "Say why this node, by id or name, was not running")
        ->type_name("NODE")
        ->check(notEmpty());
    app.add_option("--sees", options.sees, "Say whether it saw this object, and why")
        ->type_name("OTHER")
        ->check(notEmpty());
    app.add_option("--branch", options.branch, "Of a recording: this branch")->type_name("NAME");
    addWayOfRunning(app, options.seed, options.changes, options.as);
    addJson(app, options.json);
}

void declareTest(CommandTable& commands) {
    auto [app, options] = commands.add("test", "Check scenes' expectations in every variant",
                                       "scenes --seeds 20", test);
    app.add_option("PATH", options.paths, "A scene, or a folder of them")->required();
    addSeeds(app, options.seeds, "the scene's 'seeds', or 1");
    addOneSeed(app, options.seed);
    app.add_option("--variant", options.variant, "Only this variant, instead of all")
        ->type_name("NAME");
    addSettings(app, options.settings);
    addRunsAtOnce(app, options.threads);
    app.add_option("--junit", options.junit, "Also write the results as JUnit XML")
        ->type_name("FILE");
    addJson(app, options.json);
}

void declareStudy(CommandTable& commands) {
    auto [app, options] =
        commands.add("study", "Run a scene over many seeds and factors, and report",
                     "studies/overwatch_or_wedge.study.json --to results", study);
    commands.copyPluginsTo(options.plugins);
    app.add_option("FILE", options.file, "A *.study.json file")->required();
    app.add_option("--to", options.to, "The folder for the results. Runs that it has are kept")
        ->type_name("DIR");
    app.add_flag("--fresh", options.fresh, "First discard the results that the folder has");
    addRunsAtOnce(app, options.threads);
    app.add_option("--shard", options.shard, "Run only the Ith of N parts, into a file of its own")
        ->type_name("I/N")
        ->check([](const std::string& text) {
            return parseShard(text)
                       ? ""
                       : fmt::format("'{}' is not I/N, with I from 1 to N and N at most {}", text,
                                     maxShards);
        });
    app.add_flag("--merge", options.merge, "Join the folder's shards, and report")
        ->excludes("--shard", "--fresh");
    app.add_flag("--slurm", options.slurm, "Submit the missing shards and their merge to Slurm")
        ->excludes("--shard", "--merge", "--threads");
    app.add_option("--shards", options.shards, "How many parts Slurm gets (default 16)")
        ->type_name("N")
        ->transform(numberFrom(std::size_t{1}, maxShards))
        ->needs("--slurm");
    app.add_option("--sbatch", options.sbatch, "Pass on, as in --sbatch=--time=30. May be repeated")
        ->type_name("OPTION")
        ->allow_extra_args(false)
        ->needs("--slurm");
    app.add_option("--cause", options.cause, "Find the factors that this run needs to fail")
        ->type_name("RUN")
        ->transform(numberFrom(std::size_t{1}, maxStudyRuns))
        ->excludes("--shard", "--merge", "--slurm", "--fresh");
    app.add_option("--save-variant", options.saveVariant, "Add those to the scene, as this variant")
        ->type_name("NAME")
        ->needs("--cause");
    addJson(app, options.json);
}

void declareTrain(CommandTable& commands) {
    auto [app, options] = commands.add("train", "Learn a policy for a LearnedSelector",
                                       "studies/q_alive.training.json --to policies", trainPolicy);
    app.add_option("FILE", options.file, "A *.training.json file")->required();
    app.add_option("--to", options.to, "The folder for the policy")
        ->type_name("DIR")
        ->check(notEmpty())
        ->required();
    app.add_option("--seed", options.seed, "In place of the file's")
        ->type_name("N")
        ->transform(numberFrom(Seed{1}, Seed{1'000'000}));
    addRunsAtOnce(app, options.threads);
    addJson(app, options.json);
}

} // namespace

void declareRunCommands(CommandTable& commands) {
    declareRun(commands);
    declareShow(commands);
    declareExplain(commands);
    declareTest(commands);
    declareStudy(commands);
    declareTrain(commands);
}

} // namespace sandtable::cli
