#include "tasks/control/control_type.h"
#include "tasks/task_builder.h"
#include "world/human_profile.h"

namespace sandtable {
namespace {

using ChoiceForm = Parameter::Form;

NodeType choice(const char* type, const char* caption, const char* help,
                std::vector<Parameter> parameters = {}) {
    NodeType declared = controlType(NodeKind::Composite, Control::Choice, type, caption, help,
                                    std::move(parameters));
    declared.mostChildren = maxOptions;
    return declared;
}

Parameter dataFile(const char* help) {
    return {.name = "file", .help = help, .type = {TypeKind::Text}, .form = ChoiceForm::Constant};
}

Parameter observed(const char* help) {
    return {.name = "observes", .help = help, .form = ChoiceForm::Fields, .required = false};
}

constexpr Seconds shortestTick = 0.001;

Parameter reconsidering(Seconds usual = 0.5,
                        const char* help = "How often it chooses again while a child runs.") {
    return {.name = "every",
            .help = help,
            .type = {TypeKind::Number},
            .form = ChoiceForm::Constant,
            .required = false,
            .initial = usual,
            .range = seconds(std::min(usual, 0.01), longestWait)};
}

Parameter lead(double initial) {
    return {.name = "margin",
            .help = "By how much another child must beat the running one to take over.",
            .type = {TypeKind::Number},
            .form = ChoiceForm::Constant,
            .required = false,
            .initial = initial,
            .range = {0, 1e9}};
}

NodeType option() {
    return controlType(NodeKind::Decorator, Control::Option, "Option",
                       "Option[ if {when}][, worth {score}]",
                       "Tells the choice above it when its child may run, and what that is worth. "
                       "It answers as its child does.",
                       {{.name = "when",
                         .help = "It is weighed only while this holds.",
                         .type = {TypeKind::Bool},
                         .form = ChoiceForm::Expression,
                         .required = false},
                        {.name = "score",
                         .help = "A UtilitySelector adds this to the emotions. Under fuzzy rules "
                                 "or learned weights it is a factor.",
                         .type = {TypeKind::Number},
                         .required = false},
                        {.name = "serves",
                         .help = "For a UtilitySelector: how far it furthers (1) or harms (-1) "
                                 "each goal, standard or preference.",
                         .form = ChoiceForm::Fields,
                         .required = false}});
}

} // namespace

std::vector<NodeType> declareChoices() {
    return {
        choice(
            "UtilitySelector", "Do what is worth most",
            "Runs the Option with the highest score, and switches when another is clearly better. "
            "If that fails it runs the next best. Under stress it weighs only the first few.",
            {lead(0.1),
             reconsidering(),
             {.name = "weigh",
              .help = "How many of the open options it weighs, from the first; "
                      "`self.options_weighed` if left out.",
              .type = {TypeKind::Number},
              .required = false,
              .range = wholeNumbers(1, maxOptions)}}),
        choice("FuzzySelector", "Choose by {file}",
               "Runs the child whose course of action the fuzzy rules rate highest, and sets "
               "variables from the preferences of all. If that fails it runs the next best.",
               {dataFile("The *.rules.json file. Its courses have the children's names."),
                observed("The numbers that the rules ask about."), lead(0), reconsidering()}),
        drawingAtRandom(choice(
            "LearnedSelector", "As learned in {file}",
            "Runs the child that a trained policy picks, and answers as that does. Put it under "
            "Forever to choose again.",
            {dataFile("The *.policy.json file. Its actions have the children's names."),
             observed("What makes up a state, for Q-learning: each a text, a bool or a whole "
                      "number.")})),
        choice("Versions", "The version that fits",
               "Runs the first Option whose test holds, such as the one for a veteran, and answers "
               "as that does. A child with no test fits everyone."),
        choice(
            "Switch", "Switch on {value}",
            "Runs the child whose case equals a value, and switches when that changes. A child "
            "after the last case runs if none fits.",
            {{.name = "value", .help = "What is compared."},
             {.name = "cases",
              .help = "A value for each child, in order.",
              .type = {TypeKind::Any, true}},
             reconsidering(shortestTick, "How often it compares again; every tick if left out.")}),
        option()};
}

} // namespace sandtable
