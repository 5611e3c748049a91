<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Sentry">
  <!-- Walks a beat, and challenges whoever comes. After three challenges it calls the guard. -->
  <BehaviorTree ID="Sentry">
    <Sequence>
      <Script code="challenges := 0"/>
      <Repeat num_cycles="-1">
        <ReactiveFallback>
          <Sequence name="Deal with a stranger">
            <SeesStranger who="{stranger}"/>
            <SubTree ID="Challenge" person="{stranger}" _onSuccess="challenges += 1"/>
            <CallTheGuard _successIf="challenges &lt; 3"/>
          </Sequence>
          <WalkBeat laps="1"/>
        </ReactiveFallback>
      </Repeat>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Challenge">
    <Sequence>
      <Hail whom="{person}" words="Halt!"/>
      <Sleep msec="2000"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="SeesStranger">
      <output_port name="who" type="std::string">The nearest one.</output_port>
    </Condition>
    <Action ID="Hail">
      <input_port name="whom" type="std::string"/>
      <input_port name="words" type="std::string"/>
    </Action>
    <Action ID="WalkBeat">
      <input_port name="laps" type="int" default="1"/>
    </Action>
    <Action ID="CallTheGuard"/>
  </TreeNodesModel>
</root>
