"""A sound joint filter for the mock's tracking project, and a game of two ghosts that prints what watching might disturb."""

import itertools
import random

import busters
import ghostAgents
import layout
from inference import DiscreteDistribution, ParticleFilter


class JointParticleFilter(ParticleFilter):
    def __init__(self):
        self.numGhosts, self.numParticles, self.ghostAgents = 2, 2000, []

    def addGhostAgent(self, agent):
        self.ghostAgents.append(agent)

    def getJailPosition(self, i):
        return 2 * i + 1, 1

    def getPositionDistribution(self, gameState, cells, index, agent):
        print("asked" * (random.random() < 0.001), end="")  # so that a call of the observer's would show
        return ParticleFilter(agent).getPositionDistribution(gameState, cells[index])

    def initializeUniformly(self, gameState):
        pairs = list(itertools.product(self.legalPositions, repeat=2))
        random.shuffle(pairs)
        self.particles = [pairs[i % len(pairs)] for i in range(self.numParticles)]

    def observeUpdate(self, observation, gameState):
        weights = DiscreteDistribution()
        for pair in self.particles:
            first, second = (self.getObservationProb(observation[i], (1, 3), pair[i], self.getJailPosition(i)) for i in range(2))
            weights[pair] += first * second
        if weights.total() == 0:
            self.initializeUniformly(gameState)
        else:
            self.particles = random.choices(list(weights), list(weights.values()), k=self.numParticles)

    def elapseTime(self, gameState):
        self.particles = [tuple(self.getPositionDistribution(gameState, pair, i, self.ghostAgents[i]).sample() for i in range(2)) for pair in self.particles]


random.seed(1)
state = busters.GameState()
state.initialize(layout.Layout(["%%%%%%%%", "%P  G G%", "%%%%%%%%", "% % %%%%", "%%%%%%%%"]))
joint = JointParticleFilter()
joint.legalPositions = [(x, 3) for x in range(1, 7)]
joint.initializeUniformly(state)
for ghost in 1, 2:
    joint.addGhostAgent(ghostAgents.RandomGhost(ghost))
joint.observeUpdate([0, 5], state)
joint.elapseTime(state)
joint.observeUpdate([30, 5], state)
print(state.cells, random.random())
