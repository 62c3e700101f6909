"""The mock's models, with a sound student's filters."""

import random

import busters
import util
from game import moved


class DiscreteDistribution(dict):
    def __missing__(self, key):
        self[key] = 0  # the trap: reading inserts
        return 0

    def copy(self):
        return DiscreteDistribution(self)

    def total(self):
        return sum(self.values())

    def normalize(self):
        total = self.total()
        if total > 0:
            for key in self:
                self[key] /= total

    def sample(self):
        return random.choices(list(self), list(self.values()))[0]


class InferenceModule:
    def __init__(self, ghostAgent):
        self.ghostAgent, self.index = ghostAgent, ghostAgent.index

    def initialize(self, gameState):
        self.legalPositions = [cell for cell in gameState.getWalls().asList(False) if cell[1] > 1]
        self.allPositions = self.legalPositions + [self.getJailPosition()]
        self.initializeUniformly(gameState)

    def getJailPosition(self):
        return 2 * self.index - 1, 1

    def getPositionDistribution(self, gameState, pos):
        gameState.cells[self.index] = pos  # the trap: it overwrites the ghost
        jail, hunter = self.getJailPosition(), gameState.getPacmanPosition()
        following = DiscreteDistribution()
        targets = [jail] if pos in (jail, hunter) else [moved(pos, action) for action in gameState.getLegalActions(self.index)]
        for cell in targets:
            following[jail if cell == hunter else cell] += 1 / len(targets)
        return following

    def getObservationProb(self, noisyDistance, pacmanPosition, ghostPosition, jailPosition):
        if ghostPosition == jailPosition or noisyDistance is None:
            return float(ghostPosition == jailPosition and noisyDistance is None)
        return busters.getObservationProbability(noisyDistance, util.manhattanDistance(pacmanPosition, ghostPosition))

    def observe(self, gameState):
        self.observeUpdate(gameState.getNoisyGhostDistances()[self.index - 1], gameState)


class ExactInference(InferenceModule):
    def initializeUniformly(self, gameState):
        self.beliefs = DiscreteDistribution.fromkeys(self.legalPositions, 1.0)
        self.beliefs.normalize()

    def observeUpdate(self, observation, gameState):
        hunter, jail = gameState.getPacmanPosition(), self.getJailPosition()
        for cell in self.allPositions:
            self.beliefs[cell] *= self.getObservationProb(observation, hunter, cell, jail)
        self.beliefs.normalize()

    def elapseTime(self, gameState):
        predicted = DiscreteDistribution()
        for old in self.allPositions:
            for new, chance in self.getPositionDistribution(gameState, old).items():
                predicted[new] += chance * self.beliefs[old]
        self.beliefs = predicted

    def getBeliefDistribution(self):
        return self.beliefs


class ParticleFilter(InferenceModule):
    def __init__(self, ghostAgent, numParticles=300):
        super().__init__(ghostAgent)
        self.numParticles = numParticles

    def initializeUniformly(self, gameState):
        self.particles = [self.legalPositions[i % len(self.legalPositions)] for i in range(self.numParticles)]

    def observeUpdate(self, observation, gameState):
        weights = DiscreteDistribution()
        for cell in self.particles:
            weights[cell] += self.getObservationProb(observation, gameState.getPacmanPosition(), cell, self.getJailPosition())
        if weights.total() == 0:
            self.initializeUniformly(gameState)
        else:
            self.particles = [weights.sample() for _ in self.particles]

    def elapseTime(self, gameState):
        self.particles = [self.getPositionDistribution(gameState, cell).sample() for cell in self.particles]

    def getBeliefDistribution(self):
        belief = DiscreteDistribution()
        for cell in self.particles:
            belief[cell] += 1
        belief.normalize()
        return belief
