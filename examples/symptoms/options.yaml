# The options of this task, for the offline commands: --as examples/symptoms/options.yaml
kind: mentions
labels: [SYMPTOM, DRUG]
