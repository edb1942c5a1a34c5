<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.chalkgrid.Chalkgrid</id>
  <name>Chalkgrid</name>
  <summary>Grid algorithms made visible</summary>
  <summary xml:lang="ru">Наглядные алгоритмы на клетчатом поле</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>Project an algorithm and step through it with a class, or let pupils explore it alone. Chalkgrid shows the queens puzzle, the cheapest path, counting a king's paths and electric circuits, and works offline.</p>
    <p xml:lang="ru">Выведите алгоритм на проектор и разберите его с классом по шагам или дайте ученикам исследовать его самим. Chalkgrid показывает задачу о ферзях, поиск самого дешёвого пути, подсчёт путей короля и электрические цепи. Интернет не нужен.</p>
  </description>
  <launchable type="desktop-id">chalkgrid.desktop</launchable>
  <provides>
    <binary>chalkgrid</binary>
    {types}
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="{version}" date="{date}"/>
  </releases>
</component>
