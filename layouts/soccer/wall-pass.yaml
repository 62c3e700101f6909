# Red 3 has the ball by the upper wall, and a defender stands between him and red 5.
start:
  red: [[-428, 0], [-230, 90], [-120, -150], [-60, 220], [170, -170], [200, 230]]
  blue: [[430, 0], [330, -110], [60, 205], [20, -20], [200, 30], [-200, -40]]
  ball: red 3
