# The standard match. These are the keys of the original's config.yaml, at their defaults.
team1_name: red
team2_name: blue
max_cycle: 500
play_timeout: 0.5
cycle_delay: 0.03
print_decision_errors: true
