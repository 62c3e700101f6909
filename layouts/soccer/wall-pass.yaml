# Red 3 has the ball by the upper wall, and blue 2 stands between him and red 5.
start:
  red: [[-428, 0], [-260, -20], [-120, -170], [-20, 220], [230, -150], [250, 210]]
  blue: [[430, 10], [150, -110], [85, 205], [-10, 90], [140, 50], [-150, 130]]
  ball: red 3
