import type { Transport } from "../transport/transport.ts";
import { ErrorCondition } from "./statements.ts";
import { INITIAL_TEAM_NUMBER, stoppedImage, Team } from "./team.ts";

/** Flang's values of `CURRENT_TEAM`, `INITIAL_TEAM` and `PARENT_TEAM` in `iso_fortran_env`. */
const LEVEL = { current: -1, initial: -2, parent: -3 } as const;

/** The key under which a program finds its image among the host's services. */
export const IMAGE_SERVICE = "prif.image";

/** One image's teams. A program holds a team as a handle, which counts from 1 and means nothing on another image. */
export class Image {
  current: Team;
  private readonly teams: Team[];
  private readonly handles = new Map<Team, bigint>();
  /** By how they were formed, so that `form team` in a loop takes no more memory. */
  private readonly formed = new Map<string, Team>();

  constructor(readonly transport: Transport) {
    this.current = new Team(transport, [...Array(transport.count).keys()]);
    this.teams = [this.current];
    this.handles.set(this.current, 1n);
  }

  restart(): void {
    this.transport.restart();
    this.current = this.teams[0];
  }

  team(handle: bigint): Team {
    const team = this.teams[Number(handle) - 1];
    if (!team) throw new ErrorCondition("the team has no value from 'form team' or 'get_team'");
    return team;
  }

  getTeam(level: number): bigint {
    if (level === LEVEL.current) return this.handleOf(this.current);
    if (level === LEVEL.initial) return this.handleOf(this.teams[0]);
    if (level !== LEVEL.parent)
      throw new ErrorCondition(`'get_team' takes INITIAL_TEAM, PARENT_TEAM or CURRENT_TEAM, got ${level}`);
    if (!this.current.lineage) throw new ErrorCondition("'get_team' asks for the parent of the initial team");
    return this.handleOf(this.current.lineage.parent);
  }

  sizeOfTeam(number: bigint): number {
    const size = number === INITIAL_TEAM_NUMBER ? this.transport.count : this.current.lineage?.siblings.get(number);
    if (size === undefined) throw new ErrorCondition(`no team beside the current one has the number ${number}`);
    return size;
  }

  /** Without a list, with all images of the current team. */
  syncImages(images?: readonly number[]): void {
    const { current, transport } = this;
    const named = images?.map((image) => current.members[current.positionOf(image, "sync images")]) ?? current.members;
    if (named.length > 1 && new Set(named).size < named.length)
      throw new ErrorCondition(`'sync images' names an image twice in [${images?.join(", ")}]`);
    const stopped = transport.pair(named.filter((image) => image !== transport.image));
    if (stopped >= 0) throw stoppedImage("sync images", stopped);
  }

  /** Images without a new index fill the places that are left, in their order. All images see any image's error. */
  formTeam(number: bigint, newIndex?: number): bigint {
    const parent = this.current;
    const wishes = parent.gather("form team", [number, BigInt(newIndex !== undefined), BigInt(newIndex ?? 0)]);
    const siblings = new Map<bigint, number>();
    for (const [each] of wishes) siblings.set(each, (siblings.get(each) ?? 0) + 1);
    const places = new Map([...siblings].map(([each, size]) => [each, Array<number>(size).fill(-1)]));
    for (const [position, [each, hasIndex, index]] of wishes.entries()) {
      if (each < 1n) throw new ErrorCondition(`'form team' takes a team number from 1 up, got ${each}`);
      if (!hasIndex) continue;
      const [members = [], place] = [places.get(each), Number(index) - 1];
      if (members[place] !== -1) {
        const fault = place in members ? "to two images" : `to one of only ${members.length} images`;
        throw new ErrorCondition(`'form team' gives the index ${index} ${fault} of team ${each}`);
      }
      members[place] = parent.members[position];
    }
    const members = places.get(number) ?? [];
    const rest = parent.members
      .filter((_, position) => wishes[position][0] === number && !wishes[position][1])
      .reverse();
    for (const [place, image] of members.entries()) if (image < 0) members[place] = rest.pop() ?? image;

    const key = `${this.handleOf(parent)} ${wishes.join(" ")}`;
    const team = this.formed.get(key) ?? new Team(this.transport, members, { parent, number, siblings });
    this.formed.set(key, team);
    return this.handleOf(team);
  }

  /** The team changes even if a member has stopped, so that the `end team` that follows has one to leave. */
  changeTeam(handle: bigint): void {
    const team = this.teams[Number(handle) - 1];
    // There is no way around the construct's body, so `stat=` cannot catch this.
    if (team?.lineage?.parent !== this.current)
      throw new Error("'change team' takes a team that 'form team' made in the current team");
    this.current = team;
    team.synchronize("change team");
  }

  endTeam(): void {
    const team = this.current;
    if (!team.lineage) throw new ErrorCondition("'end team' has no 'change team' to end");
    this.current = team.lineage.parent;
    team.synchronize("end team");
  }

  syncTeam(handle: bigint): void {
    const team = this.team(handle);
    let ancestor: Team | undefined = this.current;
    while (ancestor && ancestor !== team) ancestor = ancestor.lineage?.parent;
    if (!ancestor && team.lineage?.parent !== this.current)
      throw new ErrorCondition("'sync team' takes the current team, an ancestor of it, or a team formed in it");
    team.synchronize("sync team");
  }

  private handleOf(team: Team): bigint {
    const handle = this.handles.get(team) ?? BigInt(this.teams.push(team));
    this.handles.set(team, handle);
    return handle;
  }
}
