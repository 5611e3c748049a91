#include "tasks/catalog.h"
#include "tasks/plugin/plugins.h"

#include <algorithm>

namespace sandtable {

// Each is defined in the file of that name, in its family's folder.
std::vector<NodeType> declareComposites();
std::vector<NodeType> declareLaterComposites();
std::vector<NodeType> declareDecorators();
std::vector<NodeType> declareLaterDecorators();
std::vector<NodeType> declareFlow();
std::vector<NodeType> declareChoices();
std::vector<NodeType> declareStateNetworks();

NodeType declareCondition();
NodeType declareSet();
NodeType declareLog();
NodeType declareWait();
NodeType declareChance();
NodeType declareWaitUntil();
NodeType declareSetUnitVariable();
NodeType declareDrawNumber();

NodeType declareWaitForEvent();
NodeType declareHappenedWithin();
NodeType declareRaiseEvent();
NodeType declareShout();

NodeType declareMoveTo();
NodeType declareFollowRoute();
NodeType declareMoveInFormation();
NodeType declareFollowRouteInFormation();
NodeType declareSteer();
NodeType declareFace();
NodeType declareIsNear();
NodeType declareMount();
NodeType declareDismount();
NodeType declareDrive();
NodeType declareIsMounted();
NodeType declareEmbark();
NodeType declareDisembark();
NodeType declareMoveInConvoy();

NodeType declareCanSeeEnemy();
NodeType declareCanSee();
NodeType declareFindWeakestEnemy();
NodeType declareKnowsOfEnemy();
NodeType declareLookAt();
NodeType declareWatchSector();
NodeType declareSetSector();
NodeType declareSetStance();
NodeType declareTakeCover();
NodeType declareIsInCover();
NodeType declareHoldPosition();

NodeType declareEngage();
NodeType declareSuppress();
NodeType declareReload();
NodeType declareSelectWeapon();
NodeType declareSetRulesOfEngagement();
NodeType declareIsUnderFire();
NodeType declareIsSuppressed();
NodeType declareHasAmmunition();

NodeType declareThrow();
NodeType declareDetonate();
NodeType declareCallForFire();
NodeType declareCallAirSupport();
NodeType declareCeaseFire();
NodeType declareWaitForRoundsComplete();

NodeType declareEnterBuilding();
NodeType declareTakeWindow();
NodeType declareIsInside();

NodeType declarePickUp();
NodeType declareDrop();
NodeType declareIsCarrying();
NodeType declareCanSeeObject();
NodeType declareFindAlongRoute();
NodeType declareFindInSector();

NodeType declareSendMessage();
NodeType declareHasMessage();
NodeType declareTakeMessage();
NodeType declareWaitForMessage();
NodeType declareReportContacts();

NodeType declareIsCommander();
NodeType declareGiveBehavior();
NodeType declareGiveBehaviorAndWait();
NodeType declareWaitForBehavior();
NodeType declareStopBehavior();
NodeType declareDetach();
NodeType declareRejoin();
NodeType declareSurrender();
NodeType declareChangeAttribute();

namespace {

/// For every type that is newer than the user's own tasks.
NodeType yielding(NodeType type) {
    type.yieldsName = true;
    return type;
}

std::vector<NodeType> yielding(std::vector<NodeType> types) {
    std::ranges::transform(types, types.begin(),
                           [](const NodeType& type) { return yielding(type); });
    return types;
}

} // namespace

std::shared_ptr<Catalog> standardCatalog() {
    auto catalog = std::make_shared<Catalog>();
    const auto addFamily = [&catalog](const std::string& family, std::vector<NodeType> types) {
        for (NodeType& type : types) {
            type.family = family;
            catalog->add(std::move(type));
        }
    };
    addFamily("Composites", declareComposites());
    addFamily("Composites", yielding(declareLaterComposites()));
    addFamily("Decorators", declareDecorators());
    addFamily("Decorators", yielding(declareLaterDecorators()));
    addFamily("Flow", declareFlow());
    addFamily("Choices", yielding(declareChoices()));
    addFamily("State networks", yielding(declareStateNetworks()));
    addFamily("Logic",
              {declareCondition(), declareSet(), declareLog(), declareWait(), declareChance(),
               declareWaitUntil(), declareSetUnitVariable(), declareDrawNumber()});
    addFamily("Events", {declareWaitForEvent(), declareHappenedWithin(), declareRaiseEvent(),
                         yielding(declareShout())});
    addFamily("Movement",
              {declareMoveTo(), declareFollowRoute(), declareMoveInFormation(),
               declareFollowRouteInFormation(), yielding(declareSteer()), declareFace(),
               declareIsNear(), declareMount(), declareDismount(), declareDrive(),
               declareIsMounted(), declareEmbark(), declareDisembark(), declareMoveInConvoy()});
    addFamily("Sensing",
              {declareCanSeeEnemy(), declareCanSee(), yielding(declareFindWeakestEnemy()),
               declareKnowsOfEnemy(), declareLookAt(), declareWatchSector(), declareSetSector(),
               declareSetStance()});
    addFamily("Cover", {declareTakeCover(), declareIsInCover(), declareHoldPosition()});
    addFamily("Direct fire", {declareEngage(), declareSuppress(), declareReload(),
                              declareSelectWeapon(), declareSetRulesOfEngagement(),
                              declareIsUnderFire(), declareIsSuppressed(), declareHasAmmunition()});
    addFamily("Fire support",
              {declareThrow(), declareDetonate(), declareCallForFire(), declareCallAirSupport(),
               declareCeaseFire(), declareWaitForRoundsComplete()});
    addFamily("Buildings", {declareEnterBuilding(), declareTakeWindow(), declareIsInside()});
    addFamily("Objects", {declarePickUp(), declareDrop(), declareIsCarrying(),
                          declareCanSeeObject(), declareFindAlongRoute(), declareFindInSector()});
    addFamily("Messages", {declareSendMessage(), declareHasMessage(), declareTakeMessage(),
                           declareWaitForMessage(), declareReportContacts()});
    addFamily("Command",
              {declareIsCommander(), declareGiveBehavior(), declareGiveBehaviorAndWait(),
               declareWaitForBehavior(), declareStopBehavior(), declareDetach(), declareRejoin()});

    addFamily("Human factors", {yielding(declareSurrender()), yielding(declareChangeAttribute())});
    addFamily("C++ tasks", Plugins::tasks());
    for (Builtin& builtin : standardBuiltins()) {
        catalog->add(std::move(builtin));
    }
    return catalog;
}

} // namespace sandtable
