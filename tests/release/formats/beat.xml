<root BTCPP_format="4">
  <BehaviorTree ID="Beat">
    <!-- Twice, if at all. -->
    <Repeat num_cycles="2" note="kept" _skipIf="tired">
      <Sleep msec="500"/>
    </Repeat>
  </BehaviorTree>
</root>
