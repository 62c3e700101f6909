"""Keeps a belief about each ghost."""

import inference as filters


class BustersAgent:
    def __init__(self, inference, ghostAgents, observeEnable=True, elapseTimeEnable=True):
        self.inferenceModules = [getattr(filters, inference)(ghost) for ghost in ghostAgents]
        self.observeEnable, self.elapseTimeEnable = observeEnable, elapseTimeEnable

    def registerInitialState(self, gameState):
        for module in self.inferenceModules:
            module.initialize(gameState)
        self.firstMove = True

    def getAction(self, gameState):
        for module in self.inferenceModules:
            if self.elapseTimeEnable and not self.firstMove:
                module.elapseTime(gameState)
            if self.observeEnable:
                module.observe(gameState)
        self.firstMove = False
        self.ghostBeliefs = [module.getBeliefDistribution() for module in self.inferenceModules]
        return "Stop"
