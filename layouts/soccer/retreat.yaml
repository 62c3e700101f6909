# Red has fallen back, and blue 2 has the ball far from any red player.
start:
  red: [[-428, 0], [-300, 130], [-300, -130], [-150, 190], [-150, -190], [-120, 0]]
  blue: [[428, 0], [330, -150], [380, 200], [190, -60], [120, 220], [40, -230]]
  ball: blue 2
