// Package rating fits the Bradley-Terry model to the games of a tournament: a player
// beats another with the logistic function of the difference in their strengths.
package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// elo is the points of rating in a unit of strength: 400 are odds of ten to one.
	elo = 400 / math.Ln10
	// z is the half-width of a 95% interval, in standard errors.
	z = 1.959964
)

// Pair is the record of player A against player B.
type Pair struct {
	A, B                int
	Wins, Draws, Losses int
	// Repeated says that the games may all be one game played again. They count in full
	// towards the ratings, but make them no more certain than one game would.
	Repeated bool
}

func (p Pair) games() float64  { return float64(p.Wins + p.Draws + p.Losses) }
func (p Pair) points() float64 { return float64(p.Wins) + float64(p.Draws)/2 }

// Fit is the ratings that make the results likeliest.
type Fit struct {
	strength   []float64
	covariance mat.SymDense
	dispersion float64
	shared     []float64 // each strength's covariance with the mean
}

// New fits the ratings of so many players, at least one. A draw is half a win. Each
// player is also credited with one draw against an imaginary player of middling strength,
// which keeps finite the rating of one that wins or loses everything.
func New(players int, pairs []Pair) *Fit {
	const mostRounds, tolerance = 200, 1e-9
	f := &Fit{strength: make([]float64, players)}
	var information mat.Cholesky
	for range mostRounds { // Newton's method
		gradient := f.derivatives(pairs, &information)
		var step mat.VecDense
		_ = information.SolveVecTo(&step, gradient) // it warns of lost digits, and still solves
		if f.lineSearch(pairs, step.RawVector().Data) < tolerance {
			break
		}
	}
	_ = information.InverseTo(&f.covariance)
	f.allowForRepeats(pairs)
	f.shared = make([]float64, players)
	for i := range players {
		for j := range players {
			f.shared[i] += f.covariance.At(i, j) / float64(players)
		}
	}
	f.dispersion = f.estimateDispersion(pairs)
	return f
}

// allowForRepeats widens the covariance C for the pairs whose games are one game repeated. The points
// of n such games vary n times as much as those of n independent ones. With E for that excess, the
// sandwich estimate of the covariance is C + CEC.
func (f *Fit) allowForRepeats(pairs []Pair) {
	repeated := xslices.Filter(pairs, func(p Pair) bool { return p.Repeated && p.games() > 1 })
	if len(repeated) == 0 {
		return
	}
	n := len(f.strength)
	excess := make([]float64, n*n)
	for _, pair := range repeated {
		addPair(excess, n, pair, (pair.games()-1)*f.variance(pair))
	}
	var extra mat.Dense
	extra.Product(&f.covariance, mat.NewSymDense(n, excess), &f.covariance)
	f.covariance.AddSym(&f.covariance, mat.NewSymDense(n, extra.RawMatrix().Data))
}

// variance returns that of a pair's points, if its games are independent and none is drawn.
func (f *Fit) variance(pair Pair) float64 {
	p := logistic(f.strength[pair.A] - f.strength[pair.B])
	return pair.games() * p * (1 - p)
}

// addPair adds a pair's weight to the upper triangle of an n by n matrix.
func addPair(matrix []float64, n int, pair Pair, weight float64) {
	a := min(pair.A, pair.B)
	b := max(pair.A, pair.B)
	matrix[a*n+a] += weight
	matrix[b*n+b] += weight
	matrix[a*n+b] -= weight
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// derivatives returns the gradient of the log-likelihood, and factorises its curvature.
func (f *Fit) derivatives(pairs []Pair, information *mat.Cholesky) *mat.VecDense {
	n := len(f.strength)
	gradient, curvature := make([]float64, n), make([]float64, n*n)
	for i, s := range f.strength {
		p := logistic(s)
		gradient[i] = 0.5 - p
		curvature[i*n+i] = max(p*(1-p), 1e-9)
	}
	for _, pair := range pairs {
		p := logistic(f.strength[pair.A] - f.strength[pair.B])
		residual := pair.points() - pair.games()*p
		gradient[pair.A] += residual
		gradient[pair.B] -= residual
		addPair(curvature, n, pair, pair.games()*p*(1-p))
	}
	information.Factorize(mat.NewSymDense(n, curvature)) // its diagonal dominates, so this succeeds
	return mat.NewVecDense(n, gradient)
}

// lineSearch takes a step, halved until it goes uphill, and returns its length.
func (f *Fit) lineSearch(pairs []Pair, step []float64) float64 {
	before := logLikelihood(f.strength, pairs)
	next := make([]float64, len(step))
	for scale := 1.0; scale > 1e-6; scale /= 2 {
		if logLikelihood(floats.AddScaledTo(next, f.strength, scale, step), pairs) >= before {
			f.strength = next
			return scale * floats.Norm(step, math.Inf(1))
		}
	}
	return 0
}

func logLikelihood(strength []float64, pairs []Pair) (sum float64) {
	term := func(lead, points, games float64) float64 {
		return points*lead - games*(max(lead, 0)+math.Log1p(math.Exp(-math.Abs(lead))))
	}
	for _, s := range strength {
		sum += term(s, 0.5, 1)
	}
	for _, p := range pairs {
		sum += term(strength[p.A]-strength[p.B], p.points(), p.games())
	}
	return sum
}

// estimateDispersion returns the variance of the results as a share of what it would be without
// draws: each draw takes a quarter off the variance of a game.
func (f *Fit) estimateDispersion(pairs []Pair) float64 {
	variance := float64(len(f.strength)) / 4 // the imaginary games keep it above 0
	draws := 0.0
	for _, pair := range pairs {
		variance += f.variance(pair)
		draws += float64(pair.Draws)
	}
	const least = 0.1
	return max(least, 1-draws/4/variance)
}

// Rating returns a player's rating above the average, and the half-width of its 95% interval.
func (f *Fit) Rating(i int) (rating, margin float64) {
	n := float64(len(f.strength))
	variance := f.covariance.At(i, i) - 2*f.shared[i] + floats.Sum(f.shared)/n
	return elo * (f.strength[i] - floats.Sum(f.strength)/n), f.margin(variance)
}

// Lead returns how far one player is rated above another, and the half-width of its 95% interval.
func (f *Fit) Lead(i, j int) (lead, margin float64) {
	return elo * (f.strength[i] - f.strength[j]), f.margin(f.covariance.At(i, i) + f.covariance.At(j, j) - 2*f.covariance.At(i, j))
}

func (f *Fit) margin(variance float64) float64 {
	return z * elo * math.Sqrt(max(variance, 0)*f.dispersion)
}
