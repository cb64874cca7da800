<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="pt_BR">
<context>
    <name></name>
    <message>
        <source>Keep it as it was</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About {0:,} tokens after that point had to be read again instead of from a cache.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The start of the request changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt ({0}) differs from character {1:,}: “{2}” became “{3}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The definition of {0} differs from character {1:,}: “{2}” became “{3}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block {0} differs from character {1:,}: “{2}” became “{3}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The tools, or their order, changed at {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block {0}, “{1}”, was taken out or moved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block {0}, “{1}”, was put in before earlier ones.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model called {0}, which it had not been offered.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The nearest name is {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List the tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A call to a tool that does not exist</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Say what was wrong</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arguments for {0} did not fit: “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A call with bad arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An error that explains nothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} failed, and all that the model got was “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A tool returned nothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned nothing, so the model could not tell what happened.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A look-up found nothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned {1}, with no word on why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send the tool’s output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Say so in words</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} failed: “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A tool failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} failed {1:,} times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A later call to it worked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt left the context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The user’s instruction left the context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A user’s message left the context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At step {0} a summary replaced “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} is the first request without “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put it back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A summary replaced results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At step {0} a summary replaced the results of {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Results left the context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} is the first request without results of {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} lacks earlier results.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put them back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put the latest back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At step {0} an earlier result of {1:,} characters became “{2}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An earlier result was cleared</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An instruction lost one of its rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing left in the context says “{0}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No longer anywhere in the context: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Also at step {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Also at {0:,} other steps ({1}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} was given {1} as {2}, which is nowhere in what the log holds of the context.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} was given {1} as {2}, which appears nowhere in what the model saw.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model may have worked it out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An id that the model never saw</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A path that the model never saw</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A number that the model never saw</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tell it not to guess</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned {1:,} characters, and the model got {2:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send all of it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result of {0} was cut before the model saw it: “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model got only part of a result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About {0:,} tokens were sent and the server counted {1:,}, so it may have dropped the rest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server read less than was sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A reply was cut off</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The provider stopped the reply before it was finished ({0}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The reply hit the server’s output limit before it was finished.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The reply hit its limit of {0:,} output tokens before it was finished.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double the limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server refused step {0} as too long, at about {1:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The request after step {0} did not fit the window.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The context is nearly full</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} used {1:,} of the window’s {2:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The context overflowed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The price is unknown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That cost about {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} was called three times with the same arguments (steps {1}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result did not change.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same call, again and again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model went twice round {0}, and began again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The calls go in a circle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Point it out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned about {1:,} tokens, which were sent {2:,} more times.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned about {1:,} tokens, which were sent once more.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned about {1:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One result weighs on every later request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One result filled {0}% of the window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorten it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Never called: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Their definitions took about {0:,} tokens over {1:,} requests.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} of {1:,} tools were never used</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Approve a tool call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Allow {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Allow this tool for the &amp;rest of this run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Do the same for this call in every run of the &amp;trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Allow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Edit arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer it &amp;myself</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Stop run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Deny…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This call was under way when the run stopped, so it may have taken effect already.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sandboxed: it can write only in the workspace, and has no network.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sandboxed: it can write only in the workspace, and may use the network.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not sandboxed: this command can do all that you can. The sandbox needs bubblewrap.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model said: “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model said nothing with this call.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read all that it said</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arguments to run with</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Allow with these</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result that the model gets; the tool does not run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send &amp;result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A reason for the model (optional)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Deny</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes to the file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent has a question</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent asks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Question</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Send answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop &amp;run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Don’t answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the same answer in every run of the &amp;trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} of “{1}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 of {0} waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sa&amp;ve as a rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Allow or Deny then holds for such calls, and is written to the agent’s file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>* stands for any text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>where {0} is</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>for every call to {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope met a fault of its own: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fork</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unrecorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resamples that passed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>pale = cached</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Window: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>up to {0:.0%} of a {1} window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: ~{1:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0}: {1:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0}: about {1:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Older blocks were dropped here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unrecorded: ~{0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read from the cache: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resamples from here that passed: {0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dollars so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without caching</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As billed, with caching</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With a perfect cache, estimated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not read from the cache</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Beyond a perfect cache, estimated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If each call were like the first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The cost is unknown: this model has no published price, or the server reported no tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An agent file can give a price.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown from step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Up to step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unknown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:.1f}× the first call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps in sight</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>View of the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} (Ctrl and the wheel)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save picture…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as PNG or SVG</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Costliest blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>sent {0:,}×</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>~{0:,.0f} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input cost of each block, over every request that held it. Click one to open it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens of each block, over every request that held it; their price is unknown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:g} s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No times were recorded for this run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>at least {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting for a person</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Left run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Right run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compared steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lines marked − are the left run’s, and lines marked + the right run’s.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Swap sides</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same things happened in both runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The steps are alike, but the files differ.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They first differ at step {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files that differ: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step 1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps 1–{0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>shared by both runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>your edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>different input</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>into {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>first difference</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>tokens unknown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens in, {1:,} out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>marked pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>marked fail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>checks: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 tool call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tool calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cost unknown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rule-based</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without tool definitions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without tool results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without reasoning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without history</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without the system prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>429 error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Empty list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>HTML 500 page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replace with a 429 error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replace with an empty list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replace with an HTML 500 page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>System</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a message from</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model and settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} from {1} ({2})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The branch continues on this model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No one request holds both this block and those you have edited. Re-run or undo those first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This edit cannot join the others</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change the model or its settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New calls really run, with the tools loaded afresh.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It works in a private copy of the files.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands are not sandboxed: what they do outside the copy is real.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What Python and MCP tools do outside it is real.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No edits yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step 1 is kept; none of its tools runs again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit any block, or re-run as it is to resample.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps 1–{0} are kept; none of their tools runs again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re-run from step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You choose the model next.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You choose how next, and see what would run again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls are answered from the recording, or by you.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue with edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A branch carries on with your edits, and this run stops here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit the next request, or let it go as it is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: this edit matches none of the practice model’s rules, so it changes nothing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: this now takes effect at step {1}, with your other edits.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: the arguments are not valid JSON, which some servers refuse.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was recorded on another machine. Choose the model to re-run it on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Before you re-run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re-run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The re-run did not start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your edits are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Decide this call differently</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Decision</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>refused it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>answered it myself</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>allowed it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What if I had</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A branch keeps the model’s reply, and goes on from this call.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fork</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result that the model gets</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arguments must be a JSON object.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Format</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Web page, which needs no network</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope file, with nothing lost</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} as a curl command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} as messages JSON</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Mask likely secrets</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preview</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking for secrets…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every request, reply and workspace file, exactly as stored. It is never masked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No likely secret was found. Read it before you share it, all the same.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Masked in the file, not in your run: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not masked: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs: {0}  ·  {1:,} bytes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exact: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rebuilt: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missing: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Imported, with warnings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The session is no longer followed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue in Turnscope’s engine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next call only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional: an agent file, whose tools really run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agent file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was recorded elsewhere, so choose the model, and check its address and key. None of the log’s own tools runs: a call is answered from the log if it matches, and by you if not.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Session</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Follow it as it grows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent Claude Code and Codex sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are none in ~/.claude or ~/.codex. File &gt; Open takes a session from anywhere.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply to my folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>as the run left them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>as they were after step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes to your folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Leave those files alone, and apply the rest</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make my folder hold this run’s files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking at your folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>holds later work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The marked files have changed since the run, and will not be overwritten.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whatever this replaces or deletes is in a snapshot.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your folder already holds these files.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files changed in {0}: {1:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Applied</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>deleted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which changes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In this step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Since the run began</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply to my folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No file changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 file changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} files changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ignored</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>too large</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>may hold credentials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the repository</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cannot be read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Left out of the snapshot</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a branch finds these as they are today</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restore</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0}: {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No longer in the context:
{0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the evidence</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Findings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next finding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous finding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>looking…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is nothing to edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This request has no block that the edit could change.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} dismissed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>harness</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Estimated tokens, scaled so that the blocks add up to the total that the server reported.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Estimated tokens. No server has reported a total.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>new</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>edited</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>empty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>signed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>run by the provider</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>will be removed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>edit pending</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy call id</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove, with its result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove, with its call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} added, {1:,} changed, {2:,} removed, {3:,} sent again as they were</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>First request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>removed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the model saw</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>what the log does not hold, such as the system prompt and tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server’s total, less our estimate of the blocks below.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server counted {0:,} tokens, and about {1:,} were sent. Some servers silently drop the oldest messages when their context is small, so the model may not have seen all of this.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Possibly cut by the server</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} dropped turns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the model did not see these</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a message after this…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>will be added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none was sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none is in the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} earlier blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not in the summary: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>summarised</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dropped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>will be put back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>last sent at step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Review…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change model or key…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue with a higher limit…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent is waiting for you. Nothing runs until you answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The process that ran this ended before the run did. Every finished step is kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting for the agent’s first call…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No model call arrived. The notices say why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The run reached one of its limits before it had an answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note and rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Receipt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This step: rule {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Practice model’s rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is not a language model. It follows the first of these that holds:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Server</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What it did next</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow-up message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit it as you like, then carry on from here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>next try after {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attempt {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>outside approvals</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cut off: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Image</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open its steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What if…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>streaming</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Traceback</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Full output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Printed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>allowed by rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>allowed by flag</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>allowed for the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>allowed in the fork</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>approved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>arguments edited</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>with the agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no result seen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cut short</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>from the recording</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unknown tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>bad arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>denied</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>answered by a person</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Raw request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes since step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>about {0:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request or response</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Response</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy exact</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} bytes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} bytes, rebuilt from a log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was received.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is not in the log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the exact body</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next request, not sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text that may differ, as a regular expression (optional)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Really run the calls that needed approval</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise they are answered from the recording.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agent files (*.toml)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Browse for the agent file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ignore</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Test file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It replays this run with today’s agent, calls no provider, and fails if a request differs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as a pytest file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Python (*.py)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was imported, and the test runs what it names. Read the test first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This replaces {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The run goes beside it as {0}, with its workspace files and nothing masked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>pytest will find the test in {0}. Keep {1} beside it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save to a&amp;gent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Repla&amp;y with today’s agent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as &amp;test…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What if: leave a part out, or put a fault in a result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save to agent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replay</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What differs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replay this run with today’s agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first request that differs will be shown here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Struck out: what the recording has. Underlined: what today’s agent sent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} does not replay: {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It replays. Requests that match: {0} of {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It launches {0} again, in {1}, and that runs its tools for real.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It runs the agent file as it is now, and the tools that need no approval.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replies come from the recording, and no provider is called.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was imported, so replay it only if you trust what it names.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This branch’s edit is not in the agent yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Let pass as drift: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answered from the recording: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save to agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes to the agent file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Another file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Look again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save this branch’s edits to the agent file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the agent file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file already holds this fix.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was imported, and it is the run that names {0}. Save only if that file is yours.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This agent comes with Turnscope, so saving makes a copy of your own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rest of the file stays as it is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved. New runs of this agent have the fix.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as test…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;What if</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest result is a 429 error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest result is an empty list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest result is an HTML 500 page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input cost by step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your run: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No cache: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With a cache: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} of {1} pages done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Take off the list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a lesson…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use this lesson’s agent?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This agent comes from {0}, which is not part of Turnscope. Its tool files and commands can do all that you can, and its server gets the requests and any key named here. Go on only if you trust its author.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the agent would use</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The lesson starts again on this model, which may charge for its calls and may not behave as the lesson expects. No run takes more than {0} steps. To go back, choose Practice as the provider.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Learn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Open a lesson…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Play the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>P&amp;resentation mode</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Practice models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Switch…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Switch this lesson’s model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>‹ Lessons</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Play</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skip</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finish</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not done yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Page {0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to page {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This page builds on a run from an earlier one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your run did not go the way this page expects. The figures below are yours, but the explanation may not fit them. Can you find the step at which it went its own way?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You predicted it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not what you predicted. The answer: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lessons (*.toml)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a lesson</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This lesson cannot be opened</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your predictions and ticks in this lesson are cleared. Its runs are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start this lesson again?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>yes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Predict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The lesson’s run did not start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Result size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Price per million</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cache discount</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run these sizes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Makes a branch with this many steps and tools, and results of this size.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run has too few steps to project from.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Projected: {0} tokens in, {1} times the first call.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That run did not do it. Read the task again, and have another go.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the agent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Task</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Limits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agent settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is needed, as the folder that the check’s command runs in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is needed with a pattern, to end each stage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The tools cannot be listed. Under Tools, {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not saved: no system keyring is available for the MCP servers’ credentials, and they are never written to the file. Set {0} in the environment before starting Turnscope, then save again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pause after the first step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Showing the changes that you last ran with. They are not saved in the file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Revert</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New agent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name the new agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>my agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open an agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Examples</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Patterns and workflows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Classic agents</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} (bundled)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Comes with Turnscope. Saving makes a copy of your own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Made with two starter tools. Choose its model, then run it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the agent a task.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>perception</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>execution</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>collaboration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>event</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reads a file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lists a folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finds text in files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Creates or replaces a file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes part of a file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs a command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetches a web page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keeps notes for later runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hands a task to a helper</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asks you a question</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tells you something</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answers and ends the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waits for a timer, a file or a webhook</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>needs a workspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>should be a number, such as 0.5 or 1200</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>should be a whole number</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>should be a JSON object, in curly brackets</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>should be a JSON list of objects</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is not valid JSON: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>has a row with nothing under “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>has {0} twice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Plain loop (ReAct)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model chooses each step, and when to stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chain</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your stages run in order, each on the reply of the one before.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Routing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A router names one of your stages. If it names none, the last one runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parallel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your stages work on the task side by side, and their results are merged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Orchestrator and workers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An orchestrator lists subtasks, a worker does each, and a combiner writes the answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Evaluator and optimiser</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An optimiser rewrites its draft until the evaluator’s score passes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Plan and execute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A planner writes a plan, an executor does each item, and a combiner writes the answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reflexion</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When an evaluator or your checks fail an attempt, a reflector leaves the actor a note for the next.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tree of thoughts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A thinker tries several next steps, an evaluator scores them, and a solver finishes the best path.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Proposer and reviewer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A proposer revises its work until a reviewer approves it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A combiner writes the answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Join them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Take a vote</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note in the memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rounds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Samples</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paths to keep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pass score</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>First notes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a stage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this stage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move this stage up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>has “{0}”, which {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To change a role, add a stage with its name: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as summarise_report</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workflow’s name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the model is told of it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workflow’s description</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Description</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>needs a name and a description for each workflow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Allow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ask</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deny</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rule’s permission</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool, such as shell</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rule’s tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Argument</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pattern, such as git diff *</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Match an argument</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this pattern</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>has a rule that names no tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default: none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage’s tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Names, or * for all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Names of the stage’s tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage’s name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage’s prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the router is told of this route</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When this route applies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text without which the chain ends here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expected text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent’s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage’s system prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent’s, or another on its server</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage’s model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools, system prompt and model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>has a stage with no name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What this stage is to do</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default: all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not among the tools that were found</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Permission for {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} (assumed)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not set</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind of {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file has changed since you opened it. Save again to replace it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as anthropic-beta</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Header</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Header’s value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a header</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this header</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Headers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Server tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>JSON, such as [{&quot;type&quot;: &quot;web_search&quot;}]</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The provider runs these itself, so their calls pass through no approval.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Server history</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the history on the server (Responses only)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Own price</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input price</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Published</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output price</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cached</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cached price</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As input</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cache write</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cache write price</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dollars per million tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Retries</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>after an attempt fails</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>seconds of silence from the server</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Less</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sends the model one very short message.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Provider</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Custom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Practice (rule-based, offline)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chat Completions API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>OpenAI Responses API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Anthropic Messages API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Gemini API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Key variable</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None needed, or a name such as OPENAI_API_KEY</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional: paste it to keep it in the system keyring</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Key</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>JSON, such as {&quot;max_tokens&quot;: 500}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server’s default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is needed: choose a provider, or type the server’s address</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is needed: press “List models”, or type its name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>should give the key a name, such as MY_API_KEY</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Models on this server: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connected. The model replied in {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What fails a check goes back to the model, with the reason.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>JSON Schema</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The answer’s shape, such as {&quot;type&quot;: &quot;object&quot;}, or a file’s path</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as pytest -q</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs in the workspace with the answer on standard input, and must exit with 0.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Function</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as checks.py:is_polite</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is given the answer, and fails it by returning False or a reason.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checked tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as checks.py:is_paid</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Result function</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check a tool’s results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What counts as success</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These score each finished run, its branches and its trials. The model never hears of them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the most characters of a tool’s output that the model gets</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Capped tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Characters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Caps by tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model’s own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the tokens that a request may hold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fail the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop the oldest blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summarise the oldest blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When full</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the task</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first user message stays when the oldest go</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as: Never cancel an invoiced order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pinned instruction</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add an instruction</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this instruction</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pinned instructions are sent again whenever blocks are dropped.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A run stops at the first limit that it reaches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>calls to the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>input and output, in all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dollars</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>needs a published price, or your own under Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not counting waits for you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Repetition</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>steps in a row with the same calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A reply with no call ends the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Without it, the model is told to continue until it reaches a limit.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>“{0}” {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workflows as tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model can call each with a task, and sees only its answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a workflow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this workflow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ask for anything that changes the world</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>for a call that nothing below covers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kinds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A tool of yours counts as changing the world until you set its kind to “perception”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>* stands for any text. Deny wins. Each command in a chain needs a rule of its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Loading the tools…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No tools: the model can only answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Who the agent is, and how it should work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Image file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add an image…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this image</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Task images</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit memory…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notes that every run of an agent with this name starts with.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not in use: turn on memory under Tools.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add an image</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Images (*.png *.jpg *.jpeg *.gif *.webp)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The folder that the agent works in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Browse for the workspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Python file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each public function in it is a tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Browse for the Python file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Built-in tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shell network</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Let commands use the network</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shell</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paste a block such as {&quot;mcpServers&quot;: {&quot;notes&quot;: {&quot;command&quot;: &quot;notes-server&quot;}}}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A credential that you paste goes to the system keyring, and ${NAME} takes its place.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Described tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In place of its own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a description</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove this description</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Descriptions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Interpreter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope’s own Python, or one such as .venv/bin/python</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool timeout</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>seconds for one call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parallel calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run the calls of one reply at the same time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Through the API</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Written as text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>text is for a model that has no tool calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys to pass on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None, or names such as OPENAI_API_KEY</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools inherit your environment, apart from providers’ keys that are not named here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Webhook port</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any free port</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>where wait listens, on this computer only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is needed, as the folder that {0} works in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands run in a sandbox, and can write only in the workspace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No sandbox here (it needs bubblewrap): commands can reach all your files and the network.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>chosen by the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>chosen by code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>chosen by you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the code ended it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the model approved it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}, by code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} by you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Record my agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Snapshot this folder, so that a fork works in a private copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Ask me before the agent gets a tool call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional: a TOML file of permissions and rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent’s folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any program that calls OpenAI, Anthropic or Gemini, with no change to its code. It gets this window’s environment and no keyboard; for an interactive agent, run “turnscope record” in a terminal.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its calls go on to</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Record</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The command has a quotation mark that is not closed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type the command that starts your agent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replayed: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spent: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drift corrected: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rebuilt files that differ: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rebuilt files match.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Earlier replies come from the recording, at no cost. Your agent does again all that it did with them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Launch my agent again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue in Turnscope’s &amp;engine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No tool runs. A call is answered from the recording if it matches, and by you if not.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Next call only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetch one reply, and stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls that will run again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These tool calls will execute again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Yes, launch it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ended by signal {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exit code {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How step {0} differed from the recording</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>C&amp;ancel run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark as pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark as fail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;name…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>N&amp;ote…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy &amp;id</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rename the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note on the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leaving a run out would change the trial’s result. Delete the whole trial instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run is part of a trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run is still going</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel it first, with Shift+F5; then it can be deleted.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This cannot be undone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Branches are kept, with every step that they share.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its trials are deleted with it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete this run?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete {0} runs?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This trial is still going</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its runs are deleted with it. This cannot be undone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete this trial?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue with a higher limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: type a number, such as 40.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search every run, or run a command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search every run   Ctrl+K</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type to search every run, or choose a command.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching, and reading new runs for findings…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed attempt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All hits in this run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More hits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indexing. Runs still to read: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indexing…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only in “{0}”. Clear the filters to search every run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Up and Down choose, Enter opens, Tab goes to the filters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing matches with these filters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No block holds all of these words. Words are matched from their start.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find in this step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search &amp;every run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Find in this step…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find &amp;next</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find pre&amp;vious</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Trail of a phrase…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow its trail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search every run for it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Part</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any part</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any finding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finished</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear the filters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Left the context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Truncated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reply cut off</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bad arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value never seen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Empty result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Near the limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cache miss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Large result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unused tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands and hits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The context as one sequence of tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Images on this page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The request of this step was not recorded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Approximate. Asking {0} for its own tokens…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Approximate: the markers and the cuts between tokens are ours. Only llama.cpp gives its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ask the server…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The requests that you look at in this tab will be sent to {0}, which this run names, to be cut into tokens. No model is run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send this context to {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Approximate: the markers and the cuts between tokens are ours. {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rest are in the first tab.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens from {1}, with a marker in place of each image.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens, as {1} cuts this request now.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exact: {0:,} tokens from {1}, as many as it reported at this step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{1} makes {0:,} tokens of this now, but reported {2:,} at the time. Its model or template may differ.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trail of a phrase</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Phrase</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See where a phrase came into this run’s context, and where it left.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re-run without it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close the trail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Following it through the run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No request, reply or result in this run holds it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Later comings and goings: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The definition of {0} brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A user message brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model’s own reasoning brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model’s own reply brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model’s own call to {0} brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result of {0} brought it in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It came into the context.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It was dropped: this request lacks it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model produced it without having seen it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model wrote it. The log lacks some of what the model saw.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} returned it, and no request carried that on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is in the full output of {0}, which the model did not get.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No request carried it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Carried by {0:,} of {1:,} requests: {2}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From step {0}. Blocks that it is cut from: {1}. Blocks removed whole: {2}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From step {0}, with its whole block removed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From step {0}, cut from its block.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add another prompt…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add another model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt of the new arm</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The new arm continues on this model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Control</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The request as it was recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With the edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None yet: edit a block first, or add an arm</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove the arm {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cap in dollars</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cap in runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dollars, or</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>runs in all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A cap is a number, such as 2.50 dollars or 40 runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not counted, as the run could not be finished: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Also save them in the &amp;agent file, for its later runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They say what success is for “{0}”, and score it and each of its branches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A run passes if</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save and score</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scoring…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer contains</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text, in any case</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer matches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A regular expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool was called</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool was not called</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Command succeeds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as pytest -q; it runs in a copy of the run’s files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Function accepts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Such as checks.py:is_polite; it is given the answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A model’s judgement</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A question to which yes means a pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>My own verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asks the run’s own model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asks {0} at {1}, with the key in {2}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asks {0} at {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This model reads each run, and answers your question about it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With, such as {&quot;id&quot;: 7}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind of check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to check for</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arguments, as JSON</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File of checks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark each run as a pass or a fail.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>needs its arguments as a JSON object, such as {&quot;id&quot;: 7}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A check {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These checks came with an imported run, and would run code or call a server. Read them first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>waiting for you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} · done: {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>step {0} is to blame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fails from every step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>evidence too thin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the run passes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>awaiting your verdicts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}/{1} · control {2}/{3}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>C&amp;hecks…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Trial: did my edit help?…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find the step to &amp;blame…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blame…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checks: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checks…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compare with the original run, or compare the two that are selected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paths taken</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These tool calls will execute again in every run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Estimating…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About {0:,} runs, {1:,} model calls and {2:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model is rule-based, and free.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The price is unknown, so the cap is in runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That is about {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The true pass rate is between {0:.0%} and {1:.0%}, with 95% confidence.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The chance that at least one of {0} runs passes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The chance that all of {0} runs pass.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Errors</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs in which the provider or a check did not work. They are not counted as failures.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rescued</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps a run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cost a run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Against control</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs in each arm</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop at</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls with real effects</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finished runs are kept. Those that were cut short or ended in an error are made again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add runs once: adding them again and again until a verdict appears will find one by chance.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each run launches your agent again, and repeats its earlier tool calls.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs still to make: {0:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No more calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools called</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The trial’s runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arm</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not scored yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial at step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find the step to blame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Save these checks with the run, and score it and its branches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs at once</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resamples the run from step after step, to find the last from which it can still succeed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One good re-run may be luck. A trial repeats it with and without your edits, and counts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How it runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>in each arm,</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>at once</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change for every run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Launch my agent again for each run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose an agent file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Borrowed tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every run continues on this model, with these settings. So does the control.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Say what success is, above, to see the estimate.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was recorded elsewhere. Choose the model for every run, above.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>k, for pass@k and pass^k</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A call is waiting for you. Nothing runs until you answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More runs…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It did not finish ({0}), so this counts only the runs that did.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each arm gave the same replies every time, so its repeats add no evidence.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs: {0:,}, of at most {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} of a {1} cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>to judge</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cancelling…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>finished</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: cap in dollars</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: cap in runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer from the recording, or else ask me</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Never ask: deny those that would wait for me</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Really run them, in every run, without asking</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The verdict comes at the end. If you cancel, finished runs are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Awaiting your verdicts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose each run below, and mark it as a pass or a fail.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No result yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An arm has no run that passed or failed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The edit helped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>“{0}” helped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The edit hurt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Even the best arm, “{0}”, hurt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chance could explain this ({0}). If these rates hold, {1} more in each arm might settle it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unclear</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arms are too alike to tell apart ({0}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chance alone seldom makes a gap this wide ({0}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The best guess is step {0}, at {1:.0%}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resampling seldom rescues it, if at all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} is to blame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is the last step from which a resample still rescues the run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The run fails from every step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No resample rescued it, so look for the fault in the prompt or the tools.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The evidence is too thin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The run passes its checks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No step is to blame, so nothing was resampled.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This block is too large to edit in place. Type what should replace it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Enter saves, Esc cancels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy block</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open all in a window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Discard your changes?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They have not been saved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Discard</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>OK</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close the find bar</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No matches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Last</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Page {0:,} of {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} characters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Full text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find in this text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At {0}. It is not fetched.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This image cannot be shown ({0}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>⋯ {0:,} characters before this ⋯</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show more of {0:,} characters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show all {0:,} characters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> ⋯ {0:,} characters unchanged ⋯ </source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That did not work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope met a fault of its own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your runs are safe, and you can carry on. The details are kept in {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run an agent to see what its model sees at each step. The bundled “refunds” needs no key.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A run is still going. It will be ended, and its finished steps are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edits that you have not re-run will be lost.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit Turnscope?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;New run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Record my agent…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a &amp;folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a folder of logs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent &amp;sessions…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Paste a log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop following</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Undo edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a &amp;message…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model and &amp;settings…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Re-run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re-run, then &amp;pause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Co&amp;mpare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;view waiting calls…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue with a higher &amp;limit…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply to my &amp;folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;System theme</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As the system</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the &amp;log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add to the applications &amp;menu</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version {0}. Runs are stored in {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;About Turnscope</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope will use this language the next time that you open it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope is in your applications menu</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To take it out, delete {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Previous step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Next step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save this view as a picture…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting for you: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The menus show their own keys. In a list of blocks:

Up, Down: move between blocks
Enter: edit, or open a group
Space: fold or unfold
Delete: remove the block
Ctrl+C: copy it
Menu key: more

While editing, Ctrl+Enter saves and Esc cancels. On the map, Left and Right move between steps, and +, − and 0 zoom.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next of {0} more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turnscope can copy every run that is still readable to a new store. The damaged file is kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rescue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The store in {0} is damaged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the store…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The store is sound, and was not changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs rescued whole: {0}. In part: {1}. Lost: {2}. The damaged file is kept as {3}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} has not been sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recorded exactly</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rebuilt from a log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From before the fork</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens cached</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens not reported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} tokens sent: {1:.1f}× the first call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool definitions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Provider’s tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attachment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dropped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summarised</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request mended</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output capped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check passed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notification</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the recording</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Told to continue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage chosen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Earlier edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pattern ended</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage {0}, for step {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stage {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Subagent of step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summary, to make room</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lane: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:.0f} ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:.1f} s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} (rule-based)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>paused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>pausing after this step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the model answered</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the model gave its final answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: step limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: token limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: dollar limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: time limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped: repeated calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summary</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer, not accepted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The provider paused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer (cut off)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trying again…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model is replying…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No reply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Added: “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools added: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put back: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>System prompt added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model reply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Call to {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Result of {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Provider’s {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} removed, with its result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} removed, with its call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} removed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the agent has seen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What is true</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>best possible</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>average</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>World</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Long runs of the classic agents…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Long runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Actions in each run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Room-ticks dirty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These use the agents’ own rules and worlds, without recording each step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The coin: actions to clean the corridor</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The learners: room-ticks dirty in {0:,} ticks, lower is better</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Simulating…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Over {0:,} runs in {1} dirty rooms it took {2:.1f} actions on average, and {3:,} at worst. An agent that knew the way would take {4}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The greedy learner scores {0:.1f} times the patrol: it spent {1:,} ticks in one room ({2}). Rate times wait, smoothed, scores {3:.2f} times the patrol.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Patrol</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Greedy: highest rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rate times wait, not smoothed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rate times wait, smoothed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Long runs…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:.0%} a tick</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dirty {0} of {1} times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not visited</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kitchen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hall</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Study</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Simple reflex agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Simple reflex agent with no location</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Simple reflex agent with a coin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model-based agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Goal-based agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Utility-based agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Patrol that learns nothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Greedy learning agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learning agent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agent on another model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ticks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dirty now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Actions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Battery used</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Still dirty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Squares seen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Performance measure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Environment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Actuators</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sensors</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The ticks that each room spends dirty, added up. Lower is better.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rooms that get dirty again by chance, at rates that the agent is not told.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Visit one room each tick, which cleans it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which room it is in, and whether that was dirty.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A clean floor, on little battery.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A clean floor, in few actions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Suck, or move right, down, left or up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The agent is wrong about: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dirty: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every room is clean.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}: found dirty {1} of {2} times.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has no percept to go on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is on a dirty square, and does not know which.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is on a clean square, and does not know which.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time runs to the right. A bar is time spent dirty and a stroke is a visit; a full dot found dirt and a hollow one did not. The dashed room is visited next.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Specks are dirt, bricks are walls and zigzags are carpet. The solid line is the trail, the dashed one the plan, and a dot a square that it remembers. The cleaner shows its next action.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0:,} of {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At {0}. Dirt on: {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At {0}. No dirt.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Squares: {0}. Dirt does not come back. An action costs 1 battery, but entering carpet costs {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Squares: {0}. Dirt does not come back. An action costs 1 battery.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where it is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether it is dirty here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether it hit a wall.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is told when all is clean.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A call was denied or failed: stop and say so.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A credit note was requested: report the refund.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result gives the item&apos;s code: ask for its price.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result gives the price: multiply, and take off any percentage in the instructions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result has a booking number: report it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result says “delivered”: report it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A square next to it is not on its map: try the first of right, down, left and up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A ticket is waiting: read it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A ticket was just read: cancel its order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At the slippery step: skip a number three times in ten.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If a result has come, pass it on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “a person”, pass the message on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “carry out”, price the item to do now.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “choose the route”, name the route that shares most words with the task.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “combine”, add up the last amount in each result.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “combine”, put the results on one line.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “do the task”, price the order, with any delivery charge and validity that the request mentions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “do your subtask”, price it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “finish the reasoning”, make the target from the numbers left.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “how urgent”, say “urgent” if the task has one of: today, now, urgent, tomorrow.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “judge the work”, hold the quote to the delivery charge and validity in the system prompt, and name the first fault.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “judge the work”, hold the quote to the delivery charge and validity in the system prompt, name the first fault, and take 3 points off for each.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “judge the work”, score 9 if the numbers left can make the target, and 1 if not.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “list the items”, list each number and item in the task.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “mood”, say “upset” if the task has one of: again, twice, angry, worst, unacceptable.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “next step of reasoning”, join two numbers, trying first for factors of the target.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “price the items”, look up each listed item and add up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “price the items”, price them from the list.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “propose an answer”, price the order, with any delivery charge and validity that the request mentions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “review the proposal”, hold the quote to the delivery charge and validity in the system prompt, and name every fault.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “split the task”, list each line of the order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “the charge”, promise a refund.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “the parcel”, promise to trace it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “which order”, find its number.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “write a note”, note the feedback&apos;s first line.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “write a short plan”, list each line of the order that has not been tried.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “write to the customer”, put the result in a letter.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the prompt says “write your best answer”, price the order, with any delivery charge and validity that the request mentions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the task has numbers of items, look up each price in turn, then add up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If there is a tool named quote, give it the task.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If there is an order and a catalogue, look up each item, and whatever a result says to “look up”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If there is an order, price it from the list in the system prompt.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has already answered: make small talk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has not been in some room: visit that one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has read fewer “pages” than the user asked for: read the next, at the size in “tokens” asked for.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is told to “check”: add 7 to the last total, rightly 99 times in 100.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It knows all four: step back to the square that it came from.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It was told to “give up after” this many checks, and has final_answer: call it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It was told to “give up after” this many checks: say so.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Look the order up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No dirt is left on its map, or the latest percept says “finished”: stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No order number in the user&apos;s message: ask for it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise, say so.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: add 7 to the last total, rightly 95 times in 100.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: check again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: finish.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: hand over to a person.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: head for the dirt that is the fewest moves away, or stop if there is no way.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: head for the dirt that takes the least battery to reach, or stop if there is no way.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: look the item up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: move left.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: move right.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: report.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: right half of the time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: say the next number, and at the last step answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: send the date as the user wrote it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: toss a coin, and move left or right.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: visit the room that has waited longest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: visit the room with the highest rate times ticks since its last visit. The rate is (times found dirty + 1) ÷ (visits + 2).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Otherwise: visit the room with the highest rate, which is (times found dirty + 1) ÷ (visits + 2).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read the refund policy.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Something in the context names the format YYYY-MM-DD, or shows a date in it: use it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The last result says to use hand_over: do so.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest percept says “at A”: move right.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest percept says “dirty”: suck.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest percept says “finished”: stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The order is invoiced, and the context says “never cancel an invoiced order”: hand it over.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The order was cancelled: report that.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The status is “invoiced”, or an invoice was listed: request a credit note.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The status is “open”, and nobody said “never cancel”: cancel the order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt or the user mentions invoices: list them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The user gives no date such as 14/03/2031: ask for one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The user names no desk lamp, floor lamp or bulb: ask what they want.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There are no tools: make a price up, as language models often do.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no floor plan or percept to go on: stop and say why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no percept to go on: stop and say why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Told to check: right nine times in ten.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
