package scene

// Label is what a search knows of the node at a place. A painter shows it where there is room.
type Label struct {
	At     Point
	Value  float64 // named by the scene's LabelName
	Parent Point   // the place that the node was reached from; At itself if there is none
}
