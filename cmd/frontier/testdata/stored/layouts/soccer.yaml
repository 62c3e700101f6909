# Three attackers against two defenders and the keeper.
start:
  red: [[-428, 0], [-250, 120], [-200, -130], [230, 150], [250, -160], [130, 0]]
  blue: [[430, 0], [290, -70], [200, 15], [-150, 160], [-110, -170], [-60, 30]]
  ball: red 5
