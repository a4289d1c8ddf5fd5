title: An exception must name the autogen rule
lesson: The exception names the written rule, but a Deployment meets the generated one.
group: Autogen, exceptions and scans
order: 29
expect:
  - {request: 0, policy: pin-images, rule: autogen-no-latest, outcome: applies}
  - {request: 1, policy: pin-images, rule: no-latest, outcome: excepted}
