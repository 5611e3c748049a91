#include "cli/commands.h"
#include "cli/syntax/command_table.h"
#include "cli/syntax/shared_options.h"
#include "model/htn_format.h"

namespace sandtable::cli {
namespace {

/// An option whose text `parse` turns into the value, or else `wanted` says what is expected.
template <class Value, class Parse>
CLI::Option* addParsed(CLI::App& app, const std::string& name, std::optional<Value>& value,
                       const char* help, Parse parse, std::string wanted) {
    return app
        .add_option_function<std::string>(
            name, [&value, parse](const std::string& text) { value = parse(text); }, help)
        ->check([parse, wanted = std::move(wanted)](const std::string& text) {
            return parse(text) ? "" : fmt::format("'{}' is not {}", text, wanted);
        });
}

void addCenter(CLI::App& app, std::optional<LatLon>& center, const char* help) {
    addParsed(app, "--center", center, help, parsePlaceOnEarth,
              fmt::format("a place on earth: {}", placeOnEarthHint))
        ->type_name("LAT,LON");
}

CLI::Option* addAddress(CLI::App& app, const std::string& name,
                        std::optional<dis::Address>& address, const char* help) {
    return addParsed(app, name, address, help, dis::parseAddress,
                     "a port, or a numeric address and a port")
        ->type_name("[HOST:]PORT");
}

void addSurvey(CLI::App& app, SurveyRequest& survey) {
    addCenter(app, survey.center,
              "The scene's center, also as MGRS (default the middle of the data)");
    addParsed(app, "--size", survey.size,
              "Terrain: the scene's width, or width and depth (default all the data)", parsePair,
              "a number of meters, or two")
        ->type_name("METERS");
    app.add_option("--building-height", survey.buildingHeight,
                   "Terrain: for buildings that the map gives none (default 6)")
        ->type_name("METERS")
        ->transform(numberFrom(SurveyRequest::lowestBuilding, SurveyRequest::highestBuilding));
    app.add_option("--credit", survey.credit, "Terrain: whose data it is, to show with the scene")
        ->type_name("TEXT");
    app.add_option("--pixel", survey.pixelSize, "Heightmap image: the width of one pixel")
        ->type_name("METERS")
        ->transform(numberFrom(SurveyRequest::finestPixel, SurveyRequest::coarsestPixel));
    addParsed(app, "--heights", survey.blackAndWhite,
              "Heightmap image: the heights of black and of white", parsePair,
              "two numbers of meters")
        ->type_name("LOW,HIGH");
}

void declareExport(CommandTable& commands) {
    auto [app, options] = commands.add(
        "export", "Write a behavior, or all of a scene's, as HTNs with XML, Python and a report",
        "trees/go_to_store.tree.json --to export", exportTree);
    app.add_option("FILE", options.tree, "A tree, an HTN or a scene")->required();
    app.add_option("--to", options.to, "The folder to write to")
        ->type_name("DIR")
        ->check(notEmpty())
        ->required();
    app.add_option(
           "--format", options.format,
           "'btcpp' writes BehaviorTree.CPP XML, in the format that the tree came in or else 4")
        ->check(CLI::IsMember({"htn", "btcpp", "btcpp3", "btcpp4"}));
    app.add_flag("--plain", options.plain, "Miller's mapping, with no bookkeeping");
    app.add_option("--poll", options.poll,
                   "How often conditions with no event are asked (default 0, every tick)")
        ->type_name("SECONDS")
        ->transform(numberFrom(0.0, longestPollInterval));
    app.add_option("--variant", options.variant, "One of the scene's variants")->type_name("NAME");
    app.add_flag("--check", options.check, "Change nothing, and fail if the export is stale");
    addJson(app, options.json);
}

void declareVerify(CommandTable& commands) {
    auto [app, options] =
        commands.add("verify", "Run a scene with trees and with their HTNs, and compare",
                     "scenes/bounding_overwatch.scene.json", verify);
    app.add_option("SCENE", options.scenes, "A scene, or a folder of them")->required();
    addSeeds(app, options.seeds);
    addOneSeed(app, options.seed);
    app.add_option("--variant", options.variant, "Only this variant, instead of all")
        ->type_name("NAME");
    addSettings(app, options.settings);
    app.add_option("--against", options.against,
                   "Use the *.htn.json files of an export, instead of translating afresh")
        ->type_name("DIR")
        ->check(notEmpty());
    app.add_flag("--plain", options.plain, "Use the plain form, and name the caveat at fault");
    app.add_option(
           "--poll", options.polls,
           "Also try this poll interval, and say what it changes and saves. May be repeated")
        ->type_name("SECONDS")
        ->allow_extra_args(false)
        ->transform(numberFrom(0.0, longestPollInterval));
    app.add_flag("--jython", options.jython, "Also run the exported XML and Python under jython");
    addRunsAtOnce(app, options.threads);
    addJson(app, options.json);
}

void declareImport(CommandTable& commands) {
    auto [app, options] = commands.add(
        "import", "Bring in BehaviorTree.CPP XML, DIS, or elevation and map data",
        "examples/import/hamlet.osm --to scenes/hamlet.scene.json --size 600", importFiles);
    app.add_option("FILE", options.files,
                   "XML; *.dislog, pcap or raw PDUs; DTED, GeoTIFF, PNG or OpenStreetMap");
    app.add_option("--to", options.to,
                   "A folder for trees, a *.sandrun file, or a *.scene.json file")
        ->type_name("PATH")
        ->check(notEmpty())
        ->required();
    app.add_flag("--force", options.force, "Replace files of the same name");
    addSurvey(app, options.survey);
    addAddress(app, "--listen", options.listen,
               "DIS: record live UDP, on loopback unless a host is given");
    app.add_option("--until", options.until, "DIS: stop listening after this long")
        ->type_name("SECONDS")
        ->transform(numberFrom(0.0, dis::longestExercise))
        ->needs("--listen");
    app.add_option("--exercise", options.hearing.exercise,
                   "DIS: only this exercise (default the first heard)")
        ->type_name("N")
        ->transform(numberFrom(0, 255));
    app.add_option("--port", options.hearing.port, "DIS: only this UDP port of a capture")
        ->type_name("PORT")
        ->transform(numberFrom(1, 65'535));
    app.add_flag("--stamps", options.hearing.byStamps,
                 "DIS: go by the PDUs' time stamps, and not by when they arrived");
    addJson(app, options.json);
}

void declareTrace(CommandTable& commands) {
    auto [app, options] =
        commands.add("trace", "Tick a tree with no scene, and print a line of JSON for each tick",
                     "trees/get_down.tree.json --ticks 10", trace);
    app.add_option("TREE", options.tree, "A *.tree.json file, or BehaviorTree.CPP XML")->required();
    app.add_option("--ticks", options.request.ticks, "How many ticks")
        ->type_name("N")
        ->transform(numberFrom(Tick{0}, maxTracedTicks))
        ->required();
    app.add_option_function<std::string>(
           "--set",
           [&settings = options.settings](const std::string& setting) {
               settings.push_back(setting);
           },
           "Give an input a value, as JSON or else text. May be repeated")
        ->type_name("INPUT=VALUE")
        ->trigger_on_parse();
    app.add_flag("--all", options.request.everyLeaf,
                 "List built-in leaves too, such as Set and Wait");
}

void declareDis(CommandTable& commands) {
    auto [app, options] =
        commands.add("dis", "Write or send a run as DIS",
                     "scenes/bounding_overwatch.scene.json --to run.pcap", sayAsDis);
    dis::Outlet& outlet = options.outlet;
    app.add_option("SOURCE", options.source, "A scene to run, or a *.sandrun file")->required();
    app.add_option_function<std::string>(
           "--to", [&outlet](const std::string& file) { outlet.file = file; },
           "A *.pcap, *.dislog or *.raw file")
        ->type_name("FILE")
        ->check(notEmpty());
    addAddress(app, "--send", outlet.address, "Send by UDP, to loopback unless a host is given");
    app.add_option("--speed", outlet.speed, "Of sending, as a multiple of real time (default 1)")
        ->type_name("TIMES")
        ->transform(numberFrom(0.01, 1000.0))
        ->needs("--send");
    addCenter(app, outlet.voice.center,
              "Where on earth the scene's center lies, in place of its own");
    app.add_option("--dis-version", outlet.voice.version, "6 or 7 (default 7)")
        ->type_name("N")
        ->transform(numberFrom(6, 7));
    app.add_option("--exercise", outlet.voice.exercise, "The exercise's number (default 1)")
        ->type_name("N")
        ->transform(numberFrom(1, 255));
    app.add_option("--site", outlet.voice.site, "The site of the entities' ids (default 1)")
        ->type_name("N")
        ->transform(numberFrom(1, 65'533));
    app.add_option("--until", options.until, "Stop at this simulated time")
        ->type_name("SECONDS")
        ->transform(secondsOrClock());
    addWayOfRunning(app, options.seed, options.changes, options.as);
    addJson(app, options.json);
}

} // namespace

void declareTransferCommands(CommandTable& commands) {
    declareExport(commands);
    declareVerify(commands);
    declareImport(commands);
    declareTrace(commands);
    declareDis(commands);
}

} // namespace sandtable::cli
