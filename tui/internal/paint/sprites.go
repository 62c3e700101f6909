package paint

// A sprite is rows of pixels, by the side of its cell: # is the piece's colour and o an eye. One that turns faces right.
// A side that has none takes that of half the side, doubled.
type sprites map[int][]string

var (
	dotSprites = sprites{
		3: {"", " #"},
		4: {"", " ##", " ##"},
		5: {"", " ##", " ##"},
		6: {"", "", "  ##", "  ##"},
		8: {"", "", "", "   ##", "   ##"},
	}
	capsuleSprites = sprites{
		3: {" #", "# #", " #"},
		4: {" ##", "#  #", "#  #", " ##"},
		5: {"  #", " # #", "#   #", " # #", "  #"},
		6: {"", "  ##", " ####", " ####", "  ##"},
		8: {"", "", "   ##", "  ####", "  ####", "   ##"},
	}
	fruitSprites = sprites{
		3: {" #", "###", " #"},
		4: {" ##", "####", "####", " ##"},
		5: {" ###", "#####", "#####", "#####", " ###"},
		6: {"", "  ##", " ####", " ####", "  ##"},
	}
	playerSprites = sprites{
		3: {"###", "#", "###"},
		4: {" ###", "##", "##", " ###"},
		5: {" ####", "####", "##", "####", " ####"},
		6: {" #### ", "######", "###", "###", "######", " #### "},
		8: {"  ####", " ######", "######", "####", "####", "######", " ######", "  ####"},
	}
	ghostSprites = sprites{
		3: {"o#o", "###", "# #"},
		4: {" ## ", "o##o", "####", "#  #"},
		5: {" ### ", "#o#o#", "#####", "#####", "# # #"},
		6: {" #### ", "######", "#o##o#", "######", "######", "# ## #"},
		8: {"  ####", " ######", "#oo##oo#", "#oo##oo#", "########", "########", "########", "## ## ##"},
	}
	preySprites = sprites{
		3: {"###", "# #", "###"},
		4: {" ## ", "#  #", "#  #", "####"},
		5: {" ### ", "#   #", "#o o#", "#####", "# # #"},
		6: {" #### ", "#    #", "#o  o#", "#    #", "######", "# ## #"},
	}
	readingSprites = sprites{
		3: {"", " #"},
		4: {"", " ##", " ##"},
		5: {"", " # #", "  #", " # #"},
		6: {"", " #  #", "  ##", "  ##", " #  #"},
	}
	selectionSprites = sprites{
		3: {"# #", "", "# #"},
		4: {"#  #", "", "", "#  #"},
		5: {"## ##", "#   #", "", "#   #", "## ##"},
		6: {"##  ##", "#    #", "", "", "#    #", "##  ##"},
		8: {"##    ##", "#      #", "", "", "", "", "#      #", "##    ##"},
	}
)

// at returns the sprite for a side, if there is one, and how many pixels wide each of its own is drawn.
func (s sprites) at(side int) (rows []string, scale int) {
	if s[side] == nil && side > closestSide {
		return s[side/2], 2
	}
	return s[side], 1
}
