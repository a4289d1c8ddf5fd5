title: A GeneratingPolicy makes an object
lesson: "`generator.Apply` takes a namespace and a list of objects to create there."
group: CEL policies
order: 890
expect:
  - {request: 0, policy: add-settings, rule: "", outcome: applies, status: pass, decision: allowed}
