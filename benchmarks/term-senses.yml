# Model-written and model-labelled. Under each term, `in` uses it in the entry's sense and `other`
# does not.
set:
  entry: {ko: 집합, note: the data type}
  in:
    - A set holds each value only once.
    - Convert the list to a set to remove duplicates.
    - The union of two sets contains the members of both.
    - Items in a set have no order.
    - The function returns an empty set if nothing matches.
  other:
    - Set the timeout before you connect.
    - The installer sets two environment variables.
    - You can set up the project in a minute.
    - The flag is set by default.
    - Set aside an hour for the upgrade.
issue:
  entry: {ko: 이슈, note: a ticket in the tracker}
  in:
    - Open an issue if the crash happens again.
    - Each issue needs a label.
    - Search the closed issues before you file a new one.
    - The commit message should name the issue that it fixes.
    - Stale issues are closed after a month.
  other:
    - The server issues a new certificate every month.
    - Only the admin can issue tokens.
    - The compiler issues a warning for unused variables.
    - The article appeared in the spring issue of the journal.
    - We issue refunds within a week.
request:
  entry: {ko: 요청, note: an HTTP request}
  in:
    - Each request carries a unique identifier.
    - The proxy forwards the request unchanged.
    - Slow requests are written to a separate file.
    - A request without a token is refused.
    - Cancel the request if the user leaves the page.
  other:
    - Our API is modelled on the Requests library.
    - If you know Requests, you will feel at home.
    - Migrating from Requests takes an afternoon.
    - Unlike Requests, this client supports HTTP/2.
    - Both Flask and Requests are written in Python.
build:
  entry: {ko: 빌드, note: compiling or packaging software}
  in:
    - The build fails if a header is missing.
    - Nightly builds are kept for a week.
    - A clean build takes ten minutes.
    - Cache the dependencies to speed up the build.
    - Each build gets its own directory.
  other:
    - Good documentation builds trust.
    - We want to build a friendly community.
    - Dust builds up inside the case over time.
    - These exercises build confidence.
    - The second chapter builds on the ideas of the first.
Go:
  entry: {note: the programming language}
  in:
    - The agent is written in Go.
    - Go compiles to a single binary.
    - Install Go before you start.
    - There are clients for Go and Java.
    - Go has no exceptions.
  other:
    - Go to the settings page.
    - Go back one step and try again.
    - Go through the checklist before each release.
    - Go ahead and delete the old files.
    - Go easy on the animations.
volume:
  entry: {ko: 볼륨, note: a unit of storage}
  in:
    - Mount the volume before you start the database.
    - Each volume has its own snapshot schedule.
    - Deleting the container does not delete its volumes.
    - The volume is encrypted at rest.
    - You can resize a volume while it is in use.
  other:
    - A high volume of mail slows the server.
    - The proof is in the second volume of the series.
    - Sales volume doubled last year.
    - Compute the volume of the sphere.
    - The sheer volume of changes made the review hard.
branch:
  entry: {ko: 브랜치, note: in git}
  in:
    - Create a branch for each change.
    - The main branch is protected.
    - Delete the branch after the merge.
    - Two branches changed the same line.
    - Rebase your branch before you push.
  other:
    - Visit your local branch to open a bank account.
    - Topology is a branch of mathematics.
    - A fallen branch cut the power line.
    - The company plans to branch out into hardware.
    - The judicial branch publishes its rulings online.
port:
  entry: {ko: 포트, note: a network port}
  in:
    - The server listens on a random port.
    - Open the port in your firewall.
    - Two services cannot share one port.
    - Privileged ports need root access.
    - Forward the port to your laptop.
  other:
    - The ship left the port at dawn.
    - Customs holds the hardware at the port for days.
    - Rotterdam is the largest port in Europe.
    - They served port after dinner.
    - Any port in a storm, as sailors say.
key:
  entry: {ko: 키, note: a credential or a dictionary key}
  in:
    - Store the key in an environment variable.
    - Rotate your keys every year.
    - A missing key raises an error.
    - Each key maps to one value.
    - Never commit a private key.
  other:
    - The key idea is to cache every reply.
    - Patience is key when you debug.
    - These are the key benefits of the new design.
    - Testing plays a key role in our process.
    - The key point is that nothing is lost.
Spring:
  entry: {note: the Java framework}
  in:
    - Spring creates the beans at start-up.
    - The service is based on Spring.
    - Upgrade Spring before you upgrade Java.
    - Spring reads this file first.
    - Most teams here use Spring.
  other:
    - Spring is the busiest season for our shop.
    - Spring flowers decorate the landing page.
    - Spring weather can delay deliveries.
    - Spring cleaning is good for a codebase too.
    - Spring comes late in the north.
