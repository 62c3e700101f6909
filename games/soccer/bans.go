package soccer

// inArea reports whether a place, in a team's own coordinates, is in its penalty area.
func inArea(x, y int) bool { return x <= -areaLine && y >= -areaSide && y <= areaSide }

// inRefuge reports whether a place, in a team's own coordinates, is spared by the crowd rule.
func inRefuge(at vec) bool { return at.within(refugeRadius, vec{-halfLength, 0}) }

func (r *referee) clearArea(s *State, side Side) {
	var listed [teamSize]int
	count, sign := 0, side.sign()
	for n := range teamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && inArea(sign*p.X, p.Y) {
			listed[count] = n
			count++
		}
	}
	if count > areaLimit {
		r.sendOff(s, side, listed, count, areaLimit, areaBan)
	}
}

func (r *referee) clearCrowd(s *State, side Side) {
	var listed [teamSize]int
	count, ball := 0, s.Ball.at()
	for n := range teamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && p.at().within(crowdRadius, ball) && !inRefuge(p.at().times(float64(side.sign()))) {
			listed[count] = n
			count++
		}
	}
	if count > crowdLimit {
		r.sendOff(s, side, listed, count, crowdLimit, crowdBan)
	}
}

// sendOff bans listed players at random until few enough remain.
func (r *referee) sendOff(s *State, side Side, listed [teamSize]int, count, limit, counter int) {
	for ; count > limit; count-- {
		i := r.chance.offender(side, listed[:count])
		n := listed[i]
		copy(listed[i:], listed[i+1:])
		s.Players[side][n] = Player{Y: -side.sign() * (halfWidth + radius(n)), Ban: counter}
		if b := &s.Ball; b.ownedBy(side, n) {
			*b = Ball{X: b.X, Y: b.Y}
		}
		r.bans = append(r.bans, ban{side, n, counter})
	}
}
