# Three attackers against two defenders and the keeper.
start:
  red: [[-428, 0], [-250, 120], [-200, -130], [170, 170], [210, -160], [90, 0]]
  blue: [[430, 0], [270, -100], [175, 25], [-150, 160], [-110, -170], [-60, 30]]
  ball: red 5
